// The studio, as a designer uses it.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { gameplay, openPage, scratch, writeScratch } from "./harness.js";

const SITE = `${process.cwd()}/build/web/site/index.html`;

const NOUGHTS = `game "Noughts"
param size = 3 in 3..5
players cross, nought
board grid(size, size)
piece mark
# Any cell will do.
let free = empty
move place {
  pick spot in free
  put mark at spot
}
end { win if line(mine, 3) "three in a row" }
stuck { draw }
`;

/** Waits for an element to hold a text. */
const sees = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const turnTo = (page, name) => page.getByRole("tab", { name }).click();

async function openStudio(t, ...words) {
  const output = `${scratch}/studio.html`;
  const path = words.length ? gameplay("studio", ...words, "--output", output).file : SITE;
  const page = await openPage(t, path);
  await page.locator("#status.good, #status.error").waitFor();
  return page;
}

async function showMoves(page) {
  await page.locator("#inspector summary").click();
}

async function tryMoves(page, moves) {
  await page.getByLabel("Moves to try").fill(moves);
  await page.keyboard.press("Enter");
}

async function typeAtEnd(page, text) {
  await page.getByRole("textbox", { name: "The rules" }).press("Control+End");
  await page.keyboard.type(text);
}

/** Gives the path of the file that the button hands over. */
async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page.getByRole("banner"), button)]);
  const path = `${scratch}/downloads/${download.suggestedFilename()}`;
  await download.saveAs(path);
  return path;
}

const savedText = async (page) => readFileSync(await downloaded(page, "Save"), "utf8");

test("a game is edited, broken, mended, balanced and shared", async (t) => {
  const page = await openStudio(t, writeScratch("noughts.game", NOUGHTS));
  await showMoves(page);
  await sees(page, "#move-count", "9 legal moves");

  await typeAtEnd(page, "setup { put mark at centr");
  await sees(page, "#problems", "never closed");
  await page.keyboard.type(" }");
  await sees(page, "#problems", /line 14.*did you mean 'centre'/);
  await sees(page, ".cm-lintRange-error", "centr");
  await sees(page, "#stale", "the last version");
  await press(page, "line 14");
  for (const key of ["Control+ArrowRight", "e"]) await page.keyboard.press(key);
  await sees(page, "#move-count", "8 legal moves");
  await sees(page, "#status", "No mistakes");

  await turnTo(page, "Balance");
  await press(page, "Is it fair?");
  await page.locator("#balance-progress progress").waitFor();
  await sees(page.frameLocator("#balance-result iframe"), "main", /favours cross/i);

  const shared = await downloaded(page, "Share");
  assert.ok(statSync(shared).size < 2e6);
  assert.match(readFileSync(shared, "utf8"), /"weights":"ey/);
  const friend = await openPage(t, shared);
  await friend.locator(".gb-board").waitFor();
  assert.equal(await friend.title(), "Noughts");
});

test("words are coloured by their place, completed and explained", async (t) => {
  const page = await openStudio(t, writeScratch("noughts.game", `about "🎲 é"\n${NOUGHTS}`));
  await typeAtEnd(page, "var score = 0\nlet far = fla");
  await sees(page, ".token-head", /^var$/);
  assert.deepEqual(await page.locator(".token-keyword").allTextContents(), "in pick in put at win if draw".split(" "));
  assert.deepEqual(await page.locator(".token-comment").allTextContents(), ["# Any cell will do."]);
  await sees(page, ".cm-tooltip-autocomplete", "flanked");
  await page.waitForTimeout(100); // CodeMirror ignores keys just after the list has opened.
  await page.keyboard.press("Tab");
  await sees(page, "#help", "their pieces that lie in an unbroken row");

  await page.locator(".token-own", { hasText: "free" }).last().click();
  await sees(page, "#help", "let free = empty Any cell will do.");
  await page.locator(".token-keyword", { hasText: "pick" }).hover();
  await sees(page, ".cm-tooltip-hover", "one move for each cell");
  await page.locator(".cm-tooltip-hover").getByText("More").click();
  await sees(page, "#chapter h2", "Statements");
});

test("params are controls, and a game that was played becomes a test", async (t) => {
  const page = await openStudio(t, writeScratch("noughts.game", NOUGHTS), "--set", "size=5");
  await showMoves(page);
  await sees(page, "#move-count", "25 legal moves");
  await page.getByRole("slider", { name: "size" }).press("ArrowLeft");
  await sees(page, "#move-count", "16 legal moves");
  await tryMoves(page, "d4 a1 d3 a1");
  await sees(page, "#why", /a1 is not legal.*pick spot in free/s);
  await tryMoves(page, "a2 d2");
  await sees(page, "#move-count", "0 legal moves");
  await press(page, "Keep as a test");
  await sees(page, ".cm-line", 'result cross wins "three in a row"');
  assert.equal(gameplay("check", await downloaded(page, "Save")).tests[0].passed, true);

  await typeAtEnd(page, 'test "wrong" {\nmoves count 7\n}');
  await turnTo(page, "Tests");
  await press(page, "Run the tests");
  await sees(page, "#tests-result", "1 of 2 tests failed");
  assert.match(await savedText(page), /\{\n {2}moves count 7\n\}$/);
});

test("a setting goes if the file does not allow it, and can be reset if it breaks the rules", async (t) => {
  const path = writeScratch("noughts.game", `${NOUGHTS.replace("size)", "size - less)")}param less = 1`);
  const page = await openStudio(t, path, "--set", "size=9", "--set", "less=5");
  await sees(page, "#status", "1 error");
  await press(page, "reset");
  await showMoves(page);
  await sees(page, "#move-count", "6 legal moves");
});

test("the designer of a game with secrets sees as each player in turn", async (t) => {
  const page = await openStudio(t, "kuhn-poker");
  await showMoves(page);
  await sees(page, '[data-phase="choosing"] .play-headline', /first/i);
  await tryMoves(page, "bet");
  await sees(page, '[data-phase="choosing"] .play-headline', /second/i);
});

test("Save gives the text in the editor, though the browser's data is gone", async (t) => {
  const page = await openStudio(t, writeScratch("noughts.game", NOUGHTS));
  await sees(page, "#status", "No mistakes");
  await page.evaluate(() => localStorage.clear());
  assert.equal(await savedText(page), NOUGHTS);
});

test("two tabs keep one draft in step", async (t) => {
  const page = await openStudio(t, writeScratch("noughts.game", NOUGHTS));
  const other = await page.context().newPage();
  await other.goto(page.url());
  await sees(other, "#status", "No mistakes");
  await typeAtEnd(other, "# from the other tab");
  await sees(page, ".cm-line", "# from the other tab");
});

test("drafts outlast a reload, a crash, and a newer file of the same name", async (t) => {
  const path = writeScratch("noughts.game", NOUGHTS);
  const page = await openStudio(t, path);
  await typeAtEnd(page, "# before the reload\n");
  await showMoves(page);
  await tryMoves(page, "b2");
  await sees(page, "#move-count", "8 legal moves");
  await page.reload();
  await showMoves(page);
  await sees(page, "#move-count", "8 legal moves");
  await typeAtEnd(page, "# before the crash");

  const session = await page.context().newCDPSession(page);
  session.send("Page.crash").catch(() => {});
  await page.waitForEvent("crash");
  const again = await page.context().newPage();
  await again.goto(page.url());
  await sees(again, "#status", "No mistakes");
  const edited = `${NOUGHTS}# before the reload\n# before the crash`;
  assert.equal(await savedText(again), edited);

  gameplay("studio", writeScratch("noughts.game", `${NOUGHTS}# newer`));
  await again.reload();
  await sees(again, ".cm-line", "# newer");
  await again.getByLabel("Your drafts").selectOption("noughts-2.game");
  assert.equal(await savedText(again), edited);
});

test("files open as people save them, with the files that they extend", async (t) => {
  const page = await openStudio(t);
  const open = (...paths) => page.locator("#file-input").setInputFiles(paths);
  await open(writeScratch("wide.game", Buffer.from(`\ufeff${NOUGHTS}`, "utf16le")));
  await sees(page, "#notices", "wide.game is not UTF-8");
  await open(
    writeScratch("variant.game", '\ufeffextends "base"\r\nparam size = 4 in 3..5\r\n'),
    writeScratch("base.game", NOUGHTS.replaceAll("\n", "\r")),
  );
  await showMoves(page);
  await sees(page, "#move-count", "16 legal moves");

  await press(page, "New");
  await page.getByLabel("Find a bundled game").fill("amaz");
  await page.locator("#gallery-games").getByRole("button").click();
  await sees(page, "#move-count", "2,176 legal moves");
});

test("broken rules open too, and no text of theirs becomes markup", async (t) => {
  const attack = "</script><!--<script><img src=x onerror=alert(1)>{{data}}{{engine}}$&";
  const text = `${NOUGHTS.replace("Noughts", () => attack)}about "${attack}"\nlet`;
  const page = await openStudio(t, writeScratch("<b>.game", text));
  await sees(page, "#stale", "The board will appear");
  assert.equal(await savedText(page), text);
  await typeAtEnd(page, " _one = 1");
  await sees(page, "#status", "No mistakes");
  const mended = writeScratch("mended.game", `${text} _one = 1\nevaluate 0`);
  for (const path of [await downloaded(page, "Share"), gameplay("share", mended).file]) {
    const friend = await openPage(t, path);
    await friend.locator(".gb-board").waitFor();
    assert.equal(await friend.title(), attack);
    assert.equal(await friend.locator("img").count(), 0);
  }
});

test("each example of the tutorial opens from the guide, and passes its tests", async (t) => {
  const page = await openStudio(t);
  const examples = page.locator("#chapter pre[data-label^=game]");
  const labels = await examples.evaluateAll((blocks) => blocks.map((block) => block.dataset.label));
  assert.ok(labels.length > 5);
  for (const [i, label] of labels.entries()) {
    await turnTo(page, "Guide");
    await page.locator("#chapter .example").nth(i).click();
    await turnTo(page, "Tests");
    await press(page, "Run the tests");
    await sees(page, "#tests-result", label.includes("mistake") ? "Mend the errors" : /passed|No tests yet/);
  }
});
