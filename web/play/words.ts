/** What the table says about players, choices and results. */

import type { Choice, Description, Result } from "../engine/engine.ts";
import type { Draft } from "./draft.ts";
import type { Turn } from "./ways.ts";

export const spoken = (name: string) => name.replaceAll("_", " ").trim();
export const capitalised = (text: string) => text.replace(/^./u, (letter) => letter.toUpperCase());

export const playerName = ({ players }: Description, player: number) =>
  capitalised(spoken(players[player].name));

/** The pick's own name, unless that tells a player nothing. */
export function pickName({ name }: Choice): string | undefined {
  const words = spoken(name ?? "");
  return words.length > 2 && words !== "from" ? words : undefined;
}

export function promptFor({ scene, mover }: Turn, draft: Draft): string {
  const placed = draft.options.filter(({ spots }) => spots.length).map(({ choice }) => choice);
  if (!placed.length) return "Choose with the buttons.";
  const hasPiece = ({ type, value }: Choice) =>
    type === "piece" || (type === "cell" && scene.cells[value]?.pieces?.at(-1)?.owner === mover);
  const [name, ...otherNames] = new Set(placed.map(pickName));
  if (placed.every(({ type }) => type === "card")) return "Choose a card.";
  if (!draft.before && placed.every(hasPiece)) return "Choose a piece.";
  if (name && !otherNames.length) return `Choose the ${name}.`;
  const last = draft.made.findLast(({ spots }) => spots.length)?.choice;
  if (last && hasPiece(last) && last.name !== placed[0].name) return "Choose where it goes.";
  return placed.every(({ type }) => type === "cell")
    ? "Choose one of the lit places."
    : "Choose something that is lit.";
}

const listed = (names: string[]) => new Intl.ListFormat("en").format(names);

/** The players who did best. There are none if all did alike. */
function leadersOf({ winner, shares, payoffs, ending, isDraw }: Result): number[] {
  if (winner !== null) return [winner];
  const amounts = ending === "payoff" ? payoffs : shares;
  const leaders = [...amounts.keys()].filter((player) => amounts[player] === Math.max(...amounts));
  return isDraw || (leaders.length === amounts.length && ending !== "win") ? [] : leaders;
}

/** `you` is the only person at the table, if there is just one. */
export function verdictOf(description: Description, result: Result, you?: number): string {
  const { players } = description;
  const isOneSide = players.every(({ team }) => team === players[0].team);
  const subject = players.length === 1 ? "You" : "You all";
  if (isOneSide && result.ending === "win") return `${subject} win`;
  if (isOneSide && result.ending === "lose") return `${subject} lose`;
  if (isOneSide && result.ending !== "draw") return "The game is over";
  const leaders = leadersOf(result);
  if (!leaders.length) return "It is a draw";
  if (leaders.length === 1 && leaders[0] === you) return "You win";
  return `${listed(leaders.map((player) => playerName(description, player)))} ${leaders.length > 1 ? "win" : "wins"}`;
}
