// The table of a shared page, as a player meets it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { bundledRules, gameplay, pageWithoutWeights, writeScratch } from "./harness.js";
import {
  cell,
  clickAtRandom,
  clickCells,
  middleOf,
  openTable,
  press,
  ready,
  seat,
  storedLine,
} from "./player.js";

const litCells = (page, mark = "legal") =>
  page.$$eval(`.is-${mark}[data-cell]`, (cells) => cells.map(({ dataset }) => dataset.cell).sort());
const sees = (page, text) => page.getByText(text).first().waitFor();
const listedMoves = (page) => page.locator(".play-story li").allTextContents();
const markup = (page) => page.$eval("main", (main) => main.outerHTML);

async function reload(page) {
  await page.reload();
  await ready(page);
}

async function liftCurtain(page) {
  await page.click(".play-curtain button");
  await page.waitForSelector(".play-curtain", { state: "detached" });
  await ready(page);
}

/** Goes on from these steps, as if they had been played before a reload. */
async function resumeAt(page, steps) {
  await page.evaluate((line) => {
    const [[key, stored]] = Object.entries(localStorage);
    localStorage.setItem(key, JSON.stringify({ ...JSON.parse(stored), line }));
  }, steps.split(" "));
  await reload(page);
}

test("in chess a move is lit, cancelled, refused, undone, kept and saved", async (t) => {
  const page = await openTable(t, "chess");
  await seat(page);
  await clickCells(page, "g1");
  assert.deepEqual(await litCells(page), ["f3", "h3"]);
  await clickCells(page, "g4");
  await sees(page, "You cannot move the white knight on g1 to g4.");
  await press(page, "Cancel");
  assert.deepEqual(await litCells(page, "selected"), []);

  await clickCells(page, "e7");
  await sees(page, "The black pawn on e7 is not yours.");
  await clickCells(page, "d2 e2 e4 e7 e5 d1 h5 f7 f6");
  await sees(page, "You cannot move the black pawn on f7 to f6: it leaves the king in check.");
  await page.getByLabel("Type a move").fill("Nc6");
  await page.keyboard.press("Enter");
  await clickCells(page, "a2 a3");
  await sees(page, "Black to move");
  await press(page, "Undo");
  await sees(page, "White to move");
  await reload(page);
  assert.deepEqual(await listedMoves(page), ["e4", "e5", "Qh5", "Nc6"]);

  await clickCells(page, "f1 c4 g8 f6 h5 f7");
  await sees(page, "White wins");
  await sees(page, "Checkmate");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save")]);
  assert.equal(download.suggestedFilename(), "chess.pgn");
  assert.deepEqual(
    gameplay("moves", "chess", "--record", await download.path()).result.winner,
    "white",
  );
});

test("a hint finds the win, and undo takes back the computer's reply too", async (t) => {
  const page = await openTable(t, "connect-four");
  await seat(page, "Person", "Random");
  await resumeAt(page, "a1 g1 a2 g2 a3 f1");
  await press(page, "Hint");
  await sees(page, "Try a4.");
  assert.deepEqual(await litCells(page, "hint"), ["a4"]);
  await clickCells(page, "d6");
  await ready(page);
  assert.deepEqual((await storedLine(page)).slice(6, -1), ["d1"]);
  await press(page, "Undo");
  await ready(page);
  assert.equal((await storedLine(page)).join(" "), "a1 g1 a2 g2 a3 f1");
  await clickCells(page, "a4");
  await sees(page, "You win");
});

test("the page goes on working while the computer thinks", async (t) => {
  const page = await openTable(t, "chess");
  await seat(page, "Person", "Strongest");
  await clickCells(page, "e2 e4");
  await sees(page, "Black is thinking");
  const phaseAfterFrames = await page.evaluate(async () => {
    for (let frame = 0; frame < 30; frame++) await new Promise(requestAnimationFrame);
    return document.querySelector(".play-layout").dataset.phase;
  });
  assert.equal(phaseAfterFrames, "thinking");
  await press(page, "Undo");
  await sees(page, "Your turn");
  assert.deepEqual(await storedLine(page), []);
});

test("dice are played in either order, and fall alike after an undo", async (t) => {
  const page = await openTable(t, "backgammon");
  await seat(page);
  await resumeAt(page, "dice=1-3");
  await clickCells(page, "13 12");
  await sees(page, "the white checker on 13 to 12: the point is held.");
  await clickCells(page, "8 5");
  assert.match(await page.getAttribute('[data-cell="5"]', "aria-label"), /white checker/);
  await clickCells(page, "6 5");
  await ready(page);
  const line = await storedLine(page);
  assert.equal(line.length, 3);
  await press(page, "Undo");
  await clickCells(page, "6 5 8 5");
  await ready(page);
  assert.deepEqual(await storedLine(page), line);
});

test("a piece in hand and a pick out of order are refused", async (t) => {
  const hive = await openTable(t, "hive");
  await hive.getByLabel("white's hand: queen").click();
  await sees(hive, "You cannot choose the queen now: the queen may not come first.");
  const onitama = await openTable(t, "onitama");
  await seat(onitama);
  await clickCells(onitama, /Blue/.test(await onitama.textContent(".play-headline")) ? "c1" : "c5");
  await sees(onitama, "Choose the card first.");
});

test("an undo hides again what was shown at the end", async (t) => {
  const page = await openTable(t, "kuhn-poker");
  await seat(page, "Person", "Random");
  const spots = () => page.$$eval("[aria-label]", (all) => all.map((spot) => spot.getAttribute("aria-label")));
  await resumeAt(page, "J K");
  const before = await spots();
  await resumeAt(page, "J K bet fold");
  await press(page, "Show what was hidden");
  await page.getByText("Show what was hidden").waitFor({ state: "detached" });
  await press(page, "Undo");
  await page.getByRole("button", { name: "Bet", exact: true }).waitFor();
  assert.deepEqual(await spots(), before);
});

test("nothing in the page depends on the other's card, and the curtain hides one's own", async (t) => {
  const page = await openTable(t, "kuhn-poker");
  await seat(page);
  const dealt = (moves) => gameplay("moves", "kuhn-poker", "--moves", moves).moves;
  const [own, other] = dealt("");
  async function pagesSeen(deal) {
    await resumeAt(page, deal);
    const curtain = await markup(page);
    await press(page, "I am First");
    await ready(page);
    await page.getByLabel("Type a move").fill("call");
    await page.keyboard.press("Enter");
    await sees(page, "is not a legal move");
    const first = await markup(page);
    await press(page, "Check");
    await press(page, "Hide, and pass to Second");
    await sees(page, "may look now");
    return { curtain, first, between: await markup(page) };
  }
  const seen = [];
  for (const second of dealt(own)) seen.push(await pagesSeen(`${own} ${second}`));
  assert.deepEqual(seen[0], seen[1]);
  const withOtherCard = await pagesSeen(`${other} ${dealt(other)[0]}`);
  assert.notEqual(withOtherCard.first, seen[0].first);
  assert.deepEqual({ ...withOtherCard, first: "" }, { ...seen[0], first: "" });
});

test("a choice in a round is unseen until all have chosen", async (t) => {
  const page = await openTable(t, "rock-paper-scissors");
  const seen = [];
  for (const hand of ["rock", "paper"]) {
    await seat(page);
    await liftCurtain(page);
    await press(page, hand);
    await liftCurtain(page);
    seen.push(await markup(page));
  }
  assert.equal(seen[0], seen[1]);
  await press(page, "scissors");
  await sees(page, "Second wins");
});

test("new rules, a spoilt store and a refusing one each give a fresh start, and say so", async (t) => {
  const page = await openTable(t, "tic-tac-toe");
  await seat(page);
  await resumeAt(page, "a1 a1");
  await sees(page, "could not be read");
  await clickCells(page, "b2");
  await sees(page, "b2");
  pageWithoutWeights({ ...bundledRules("connect-four"), name: "tic-tac-toe.game" });
  await reload(page);
  await sees(page, "The rules have changed");
  assert.deepEqual(await storedLine(page), []);

  await page.addInitScript(() =>
    Object.defineProperty(globalThis, "localStorage", {
      get: () => {
        throw new DOMException("", "SecurityError");
      },
    }),
  );
  await reload(page);
  await sees(page, "a reload will start a new one");
  assert.equal((await litCells(page)).length, 7);
});

test("a rule file's words stay text, in a game for one", async (t) => {
  const tag = "</script><img src=x onerror=alert(1)>";
  const text = `game "${tag}"
about "${tag}"
players solo
board grid(2, 1)
piece stone
move place { pick c in empty; require c == a1 "${tag}"; pick _ in ["<i>", "<u>"]; put stone at c }
end { win if any(mine) "${tag}" }`;
  const page = await openTable(t, { name: "words.game", text });
  await clickCells(page, "b1");
  await sees(page, `now: ${tag}`);
  await clickCells(page, "a1");
  await press(page, "<u>");
  await sees(page, "You win");
  assert.deepEqual(await page.locator("h1, .play-about, .play-reason").allTextContents(), [
    tag,
    tag,
    tag,
  ]);
  assert.equal(await page.locator("main :is(img, i, u)").count(), 0);
});

test("eight people play, and rules that fail can be stepped back from", async (t) => {
  const text = `players a, b, c, d, e, f, g, h
var total = 0
move add { pick n in 1..2; total += n }
move divide { total = 8 / total }
turn { if total == 0 { move add, divide } else { move add } }
end { win if total >= 16 "sixteen" }`;
  const page = await openTable(t, { name: "eight.game", text });
  await seat(page);
  await press(page, "Divide");
  await sees(page, "The game cannot go on");
  await press(page, "Undo");
  await press(page, "Add");
  await clickAtRandom(page, 1);
  const moves = (await storedLine(page)).join(" ");
  const { winner } = gameplay("moves", writeScratch("eight.game", text), "--moves", moves).result;
  assert.equal(await page.textContent(".play-headline"), `${winner.toUpperCase()} wins`);
});

test("more moves than can be listed are made one pick at a time", async (t) => {
  const page = await openTable(t, "blotto", { settings: ["coins1=40", "fields=4"] });
  await seat(page, "Person", "Random");
  for (const name of ["9", "Cancel", "30", "5", "Back", "7", "30-7-1-2"]) await press(page, name);
  await sees(page, "Play again");
  assert.equal((await storedLine(page))[0], "30-7-1-2");
});

test("moves are told as players write them, but never with other cells' names", async (t) => {
  for (const [game, cells, told] of [
    ["chess", "g1 f3", "Nf3"],
    ["xiangqi", "f1 e2", "f1e2"],
  ]) {
    const page = await openTable(t, game);
    await seat(page);
    await clickCells(page, cells);
    await page.locator(".play-story").getByText(told).waitFor();
  }
});

test("a finger carries a piece, and Black sits at the bottom", async (t) => {
  const page = await openTable(t, "chess", {
    viewport: { width: 390, height: 780 },
    hasTouch: true,
    isMobile: true,
  });
  await seat(page, "Random", "Person");
  const [from, to] = [await middleOf(cell(page, "e7")), await middleOf(cell(page, "e5"))];
  assert.ok(from.y > to.y);
  const browser = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    browser.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", from);
  await touch("touchMove", { x: to.x, y: (from.y + to.y) / 2 });
  await touch("touchMove", to);
  await touch("touchEnd");
  await page.locator(".play-story li").nth(1).waitFor();
  assert.equal((await storedLine(page))[1], "e7e5");
});
