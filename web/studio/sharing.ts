/** The Share button: it gives the page that `gameplay share` writes. */

import { isAbort, type Game, type Rules } from "../engine/engine.ts";
import { carriedText } from "../engine/page.ts";
import { announce, byId, download } from "./elements.ts";
import type { Workspace } from "./workspace.ts";

/** web/play as a page, with {{data}} and {{engine}} still to be filled in. */
declare const PLAY_PAGE: string;

/** As in cli/commands/share.c: weights that would pass it are left out, and the page learns its own. */
const MOST_PAGE_BYTES = 2_000_000;

function pageOf(rules: Rules): string {
  // In JSON a "<" can only be inside a string. Without any, no text can end the script element.
  const data = JSON.stringify(rules).replaceAll("<", "\\u003c");
  return PLAY_PAGE.replace("{{engine}}", () => carriedText("engine")).replace("{{data}}", () => data);
}

/** Of the other drafts, it holds only those that the game extends. */
async function sharedPage(game: Game, onProgress: (done: number) => void): Promise<string> {
  const bases = game.description.bases.filter(({ isBundled }) => !isBundled);
  const rules: Rules = {
    ...game.rules,
    files: Object.fromEntries(bases.map(({ name, text }) => [name, text])),
    weights: await game.learnedWeights({ onProgress }),
  };
  const page = pageOf(rules);
  return new Blob([page]).size <= MOST_PAGE_BYTES ? page : pageOf({ ...rules, weights: undefined });
}

export function setUpSharing(workspace: Workspace): void {
  const share = byId<HTMLButtonElement>("share");
  const label = share.textContent;

  async function shareGame(): Promise<void> {
    const game = await workspace.currentGame();
    if (!game) return announce("Mend the errors in the rules first.");
    const page = await sharedPage(game, (done) => (share.textContent = `Learning ${Math.round(100 * done)}%`));
    announce(`${download(game.rules.name, ".html", page)} is the whole game. Send it to anyone with a browser.`);
  }

  share.onclick = async () => {
    share.disabled = true;
    await shareGame().catch((error: Error) =>
      announce(isAbort(error) ? "The rules changed meanwhile. Share them again." : error.message),
    );
    share.disabled = false;
    share.textContent = label;
  };
}
