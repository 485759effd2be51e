// What is on a cell: pieces, walls, seeds, values, marks and members of sets.

import { BLACK, GLOSS, WHITE, against, inkOn } from "./colour.js";
import { at, box, circle, scaled, svg, words } from "./dom.js";
import { FIGURES } from "./figures.js";
import { CELL, isNarrow, outward } from "./geometry.js";
import { bowlOf, floorColour } from "./ground.js";
import { badge, colourOf, drawPiece, drawStack, pieceName } from "./pieces.js";
import { isBlank } from "./scene.js";
import { drawSign } from "./signs.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./geometry.js").Survey} Survey */
/** @typedef {import("./scene.js").Piece} Piece */
/** @typedef {import("./scene.js").Tray} Tray */
/** @typedef {{survey: Survey, sheet: import("./geometry.js").Sheet, palette: import("./ground.js").Palette}} Setting */
/** @typedef {import("./geometry.js").Place} Place */

export const SEED_COLOURS = ["#f3e9d2", "#3fa6a0", "#e0a030", "#c8553d", "#7fb04a", "#5b8fd0"];
const MOST_SEEDS = 48;
const GOLDEN_ANGLE = 2.39996;
const MOST_ON_A_POINT = 5;
const SET_FIGURES = ["square", "cross", "ring", "dot"];
const MARK_SIGNS = new Map([
  ["*", "rosette"],
  ["o", "ring"],
  ["·", "dot"],
  ["^", "gate"],
]);

/**
 * Whether the tray is a set of cells that is drawn on the board, and not written beside it.
 * @type {(layout: import("./scene.js").Layout, tray: Tray) => boolean}
 */
export const liesOnBoard = (layout, tray) =>
  tray.type === "cells" && (tray.figure !== undefined || !layout.kinds.length);

/** @type {(setting: Setting, place: Place) => {tray: Tray, figure: string}[]} */
function setsHolding({ survey: { layout, scene }, sheet }, place) {
  const sets = Object.values(scene.trays).filter((tray) => liesOnBoard(layout, tray));
  const names = [...new Set(sets.map(({ name }) => name))];
  return sets
    .filter(
      ({ board, entries }) =>
        (board ?? sheet.player) === sheet.player && entries.some(({ cells }) => cells?.includes(place.cell.index)),
    )
    .map((tray) => ({ tray, figure: tray.figure ?? SET_FIGURES[names.indexOf(tray.name) % SET_FIGURES.length] }));
}

/** @type {(setting: Setting, place: Place, count: string) => Child} */
function pit({ survey, sheet, palette }, place, count) {
  const { y, height, captionY } = bowlOf(sheet, place);
  const shown = Math.min(Number(count) || 0, MOST_SEEDS);
  const stretch = Math.sqrt(height / 92);
  const spacing = Math.min(12.5 / Math.sqrt(stretch), 33 / Math.sqrt(shown || 1));
  const seeds = Array.from({ length: shown }, (_, i) => {
    const [reach, angle] = [spacing * Math.sqrt(i + 0.4), i * GOLDEN_ANGLE + place.cell.index];
    const colour = SEED_COLOURS[(i + place.cell.index) % SEED_COLOURS.length];
    const [x, down] = [reach * Math.cos(angle), reach * Math.sin(angle) * stretch ** 2];
    return at(x, y + down, circle(9.5, colour, { class: "gb-seed", stroke: "#0007" }), circle(9.5, GLOSS));
  });
  const ink = inkOn(palette.surface);
  const { name, label } = place.cell;
  const labelY = (outward(sheet, place) * (place.height + survey.margin - 12)) / 2;
  return [
    seeds,
    at(-26, captionY, words(name, against(palette.surface, 0.65), 19, 38)),
    at(14, captionY, words(count, ink, 30, 44, { class: "gb-bold" })),
    label && at(0, labelY, words(label, ink, 21, 170)),
  ];
}

/** @type {(setting: Setting, place: Place, pieces: Piece[]) => Child} */
function point({ survey, sheet }, place, pieces) {
  const side = outward(sheet, place);
  /** @param {number} level */
  const yOf = (level) => side * (place.height / 2 - 50 - 94 * level);
  return [
    pieces.slice(-MOST_ON_A_POINT).map((piece, level) => at(0, yOf(level) - 2, scaled(1.13, drawPiece(survey, piece)))),
    pieces.length > MOST_ON_A_POINT && at(0, yOf(MOST_ON_A_POINT - 1), scaled(1.7, badge(String(pieces.length)))),
  ];
}

/** @type {(survey: Survey, place: Place, piece: Piece) => Child} */
function inGap({ layout, scene }, { width, height }, piece) {
  const fill = colourOf(layout, piece);
  if (scene.lattice === "squares") return box(width + 2, height + 2, { class: "gb-wall", fill });
  if (width === height) return circle(13, fill);
  return box(width > height ? CELL + 20 : 11, width > height ? 11 : CELL + 20, { class: "gb-wall", fill });
}

/** @type {(setting: Setting, place: Place, pieces: Piece[]) => Child} */
function standingOn(setting, place, pieces) {
  const { survey } = setting;
  if (isNarrow(place)) return inGap(survey, place, pieces[pieces.length - 1]);
  return survey.style === "points" ? point(setting, place, pieces) : drawStack(survey, pieces);
}

/** @type {(values: string[], floor: string, isOccupied: boolean) => Child} */
function valuesOn(values, floor, isOccupied) {
  if (values.every(isBlank)) return false;
  const text = values.join(" ");
  if (!isOccupied) return words(text, inkOn(floor), 46, 86, { class: "gb-bold" });
  const width = Math.min(18 + 15 * text.length, 96);
  return at(0, 34, box(width, 28, { rx: 14, fill: WHITE, stroke: BLACK }), words(text, BLACK, 24, 86));
}

/** @type {(setting: Setting, place: Place) => Child} */
export function drawContent(setting, place) {
  const { survey, palette } = setting;
  const { layout, scene, style } = survey;
  const { mark, label, index } = place.cell;
  const { pieces, values = [], unseen } = scene.cells[index] ?? {};
  const floor = floorColour(survey, place, palette);
  const isPit = style === "pits";
  const members = setsHolding(setting, place).map(({ tray: { owner }, figure }) => {
    const colour = owner === undefined ? against(floor, 0.6) : layout.players[owner].colour;
    return svg("g", {}, FIGURES[figure].draw({ colour, owner, level: 0 }));
  });
  return [
    mark && !pieces && drawSign(MARK_SIGNS.get(mark) ?? mark, against(floor, 0.5), MARK_SIGNS.has(mark) ? 72 : 52),
    unseen && !isNarrow(place) && words("?", against(floor, 0.22), 40, CELL),
    members,
    isPit && pit(setting, place, values[0] ?? ""),
    pieces && standingOn(setting, place, pieces),
    valuesOn(values.slice(isPit ? 1 : 0), floor, Boolean(pieces)),
    label && !isPit && style !== "points" && at(0, 39, words(label, inkOn(floor), 17, 96)),
  ];
}

/**
 * As "e4: white pawn".
 * @type {(setting: Setting, place: Place) => string}
 */
export function describeCell(setting, place) {
  const { layout, scene } = setting.survey;
  const { name, label, index } = place.cell;
  const { pieces = [], values = [], unseen } = scene.cells[index] ?? {};
  const names = pieces.map((piece) => pieceName(layout, piece)).reverse();
  const isUniform = names.length > 1 && names.every((other) => other === names[0]);
  const parts = [
    isUniform ? `${names.length} of ${names[0]}` : names.join(" on "),
    ...values.map((value, layer) => `${scene.layers[layer]} ${value}`),
    ...setsHolding(setting, place).map(({ tray }) => tray.name),
  ].filter(Boolean);
  const board = setting.sheet.player === undefined ? "" : ` on ${layout.players[setting.sheet.player].name}'s board`;
  return `${name}${label ? ` (${label})` : ""}${board}: ${parts.join(", ") || (unseen ? "unseen" : "empty")}`;
}
