/** Saves a game as a file that --record reads. */

import { html } from "../board/dom.js";
import type { Game } from "../engine/engine.ts";
import { seatName } from "./seating.ts";
import type { Progress } from "./sitting.ts";

/** Gives the name of the file. */
export async function saveRecord(game: Game, { line, seats }: Progress): Promise<string> {
  const [format] = game.description.recordFormats;
  // A step in which the rules failed would fail again, with a message that holds the true position.
  const text = await game.record(await game.legalPart(line), format, seats.map(seatName));
  const stem = game.rules.name.replace(/^.*\//, "").replace(/\.game$/, "");
  const name = `${stem}.${format === "list" ? "txt" : format}`;
  html("a", {
    href: `data:application/octet-stream,${encodeURIComponent(text)}`,
    download: name,
  }).click();
  return name;
}
