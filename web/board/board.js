// The board of a scene, as one SVG element.

import { inkOn, isDark, provideShading } from "./colour.js";
import { describeCell, drawContent } from "./contents.js";
import { at, box, svg, words } from "./dom.js";
import { TITLE_HEIGHT, isNarrow } from "./geometry.js";
import { bowlOf, drawGround, outline, paletteOf } from "./ground.js";
import { drawNames } from "./names.js";
import { addSpot } from "./spots.js";

/** @typedef {import("./contents.js").Setting} Setting */
/** @typedef {import("./geometry.js").Place} Place */
/** @typedef {{colour: string, text: string, title: string}} Heat what a heat map has on a cell */

/** The widest that a cell of 100 is drawn, in pixels. */
const LARGEST_CELL = 104;
/** On a lattice, a gap takes this much from each square beside it, so that a finger can hit it. */
const GAP_REACH = 9;

/**
 * The shape that is tinted to mark a cell.
 * @type {(setting: Setting, place: Place) => SVGElement}
 */
function wash({ survey, sheet }, place) {
  const attributes = { class: "gb-wash" };
  if (["crossings", "holes"].includes(survey.style)) return svg("circle", { r: 50, ...attributes });
  if (survey.style !== "pits") return outline(survey, place, attributes, isNarrow(place) ? 0 : 2);
  const { y, height } = bowlOf(sheet, place);
  return at(0, y, box(94, height + 2, { rx: 47, ...attributes }));
}

/** @type {(setting: Setting, place: Place) => SVGElement} */
function reach({ survey }, place) {
  /** @param {number} breadth */
  const widened = (breadth) => breadth + (!survey.scene.lattice ? 0 : breadth < 50 ? 2 : -2) * GAP_REACH;
  return outline(
    survey,
    { ...place, width: widened(place.width), height: widened(place.height) },
    { class: "gb-reach" },
  );
}

/** @type {(setting: Setting, place: Place, heat: Heat) => import("./dom.js").Child} */
const drawHeat = ({ survey }, place, { colour, text }) => [
  outline(survey, place, { class: "gb-heat", fill: colour }, isNarrow(place) ? 0 : 2),
  !isNarrow(place) && [
    words(text, inkOn(colour), 36, 80, { class: "gb-bold", y: -10 }),
    words(place.cell.name, inkOn(colour), 22, 70, { y: 24, opacity: 0.75 }),
  ],
];

/** @type {(setting: Setting, place: Place, spots: import("./spots.js").Spot[], heat?: Heat) => Element} */
function drawCell(setting, place, spots, heat) {
  const { index, name } = place.cell;
  const { survey, sheet } = setting;
  const label = heat?.title ?? describeCell(setting, place);
  const isOpen = !survey.scene.cells[index]?.pieces && survey.style !== "pits";
  const element = at(place.x, place.y, [
    svg("title", {}, label),
    wash(setting, place),
    svg("g", { class: "gb-content" }, heat ? drawHeat(setting, place, heat) : drawContent(setting, place)),
    svg("circle", { class: isOpen ? "gb-cue" : "gb-cue gb-round", r: isNarrow(place) ? 9 : isOpen ? 15 : 46 }),
    reach(setting, place),
  ]);
  element.dataset.cell = name;
  const id = sheet.player === undefined ? `cell/${index}` : `cell/${index}/${sheet.player}`;
  return addSpot(spots, { id, label, element, cell: index, board: sheet.player });
}

/**
 * @param {import("./geometry.js").Survey} survey
 * @param {{small?: boolean, heat?: Map<number, Heat>}} options
 * @param {import("./spots.js").Spot[]} spots gains one for each cell
 */
export function drawBoard(survey, { small, heat }, spots = []) {
  provideShading();
  const palette = paletteOf(survey);
  const sheets = survey.sheets.map((sheet) => {
    const { left, right, top } = sheet.bounds;
    const titleY = top - survey.margin - TITLE_HEIGHT / 2;
    return at(sheet.x, sheet.y, [
      drawGround(survey, sheet, palette),
      !small && svg("g", { "aria-hidden": true }, drawNames(survey, sheet, palette)),
      sheet.title && at((left + right) / 2, titleY, words(sheet.title, "currentColor", 28, right - left)),
      sheet.places.map((place) => drawCell({ survey, sheet, palette }, place, spots, heat?.get(place.cell.index))),
    ]);
  });
  const { width, height } = survey;
  const attributes = {
    class: `gb-board gb-${survey.style}-style${isDark(palette.surface) ? " gb-dark" : ""}`,
    viewBox: `0 0 ${width} ${height}`,
    style: `--gb-widest: ${(width * LARGEST_CELL) / 100}px; --gb-aspect: ${width / height}`,
    role: "group",
    "aria-label": "The board",
  };
  return svg("svg", attributes, sheets);
}
