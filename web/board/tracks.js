// Numbers as markers on a track. Trays with the same lanes share one.

import { BLACK, WHITE, darker, inkOn } from "./colour.js";
import { at, circle, stroke, svg, words } from "./dom.js";
import { addSpot } from "./spots.js";

/** @typedef {import("./scene.js").Tray & {track: {start: number, ends: number[]}}} TrackTray */
/** @typedef {{value: number, colour: string, label: string}} Marker */

const STEP = 50;
const MOST_STEPS_DRAWN = 24;
const LANE_COLOUR = "#e9d8b0";

/** @type {(layout: import("./scene.js").Layout, trays: TrackTray[], lane: number) => Marker[]} */
const markersOn = (layout, trays, lane) =>
  trays.flatMap(({ name, owner, entries }) => {
    const value = Number(entries[lane].text);
    const player = owner === undefined ? undefined : layout.players[owner];
    const label = `${player ? `${player.name} ` : ""}${name} ${value}`;
    return Number.isNaN(value) ? [] : [{ value, colour: player?.colour ?? WHITE, label }];
  });

/**
 * Markers on one step stand a little apart.
 * @type {(markers: Marker[], marker: Marker) => number}
 */
function nudge(markers, marker) {
  const together = markers.filter(({ value }) => value === marker.value);
  return (together.indexOf(marker) - (together.length - 1) / 2) * 13;
}

/** @param {string} colour */
const peg = (colour) => circle(18, colour, { stroke: inkOn(colour), "stroke-width": 3 });
const socket = () => circle(11, LANE_COLOUR, { stroke: darker(LANE_COLOUR, 0.4), "stroke-width": 2 });

/** @type {(width: number, height: number, label: string, art: import("./dom.js").Child) => SVGElement} */
const frame = (width, height, label, art) =>
  svg(
    "svg",
    {
      class: "gb-track",
      viewBox: `${-width / 2} ${-height / 2} ${width} ${height}`,
      style: `max-width: ${width}px`,
      role: "group",
      "aria-label": label,
    },
    art,
  );

/** @type {(layout: import("./scene.js").Layout, trays: TrackTray[]) => SVGElement} */
function drawRow(layout, trays) {
  const {
    start,
    ends: [end],
  } = trays[0].track;
  const steps = end - start;
  const isRuled = steps > MOST_STEPS_DRAWN;
  const length = isRuled ? 10 * STEP : steps * STEP;
  /** @param {number} value it may have run off an end */
  const xOf = (value) =>
    Math.max(-0.5 * STEP, Math.min(((value - start) / (steps || 1)) * length, length + 0.5 * STEP)) - length / 2;
  const stops = isRuled
    ? [start, Math.round((start + end) / 2), end]
    : Array.from({ length: steps + 1 }, (_, i) => start + i);
  const markers = markersOn(layout, trays, 0);
  return frame(length + 2 * STEP, 104, markers.map(({ label }) => label).join(", "), [
    stroke(`M${-length / 2} -10h${length}`, darker(LANE_COLOUR, 0.2), 10),
    stops.map((value) => at(xOf(value), -10, socket(), words(String(value), "currentColor", 17, STEP, { y: 48 }))),
    markers.map((marker) =>
      at(
        xOf(marker.value),
        2 * nudge(markers, marker) - 10,
        peg(marker.colour),
        words(String(marker.value), inkOn(marker.colour), 18, 30, { class: "gb-bold" }),
      ),
    ),
  ]);
}

/** @type {(layout: import("./scene.js").Layout, trays: TrackTray[], spots: import("./spots.js").Spot[]) => SVGElement} */
function drawColumns(layout, trays, spots) {
  const {
    name,
    entries,
    track: { start, ends },
  } = trays[0];
  const longest = Math.max(...ends) - start + 1;
  const step = Math.min(40, (MOST_STEPS_DRAWN * 40) / longest);
  const columns = entries.map(({ key = "" }, lane) => {
    const end = ends[lane];
    /** @param {number} value */
    const yOf = (value) => ((start + end) / 2 - Math.min(value, end)) * step;
    const markers = markersOn(layout, trays, lane).filter(({ value }) => value >= start);
    const stops = Array.from({ length: longest > MOST_STEPS_DRAWN ? 0 : end - start }, (_, i) => start + i);
    const element = at((lane - (entries.length - 1) / 2) * STEP, 0, [
      stroke(`M0 ${yOf(start)}V${yOf(end)}`, "#6e1f1a", STEP - 4, { class: "gb-lane" }),
      stops.map((value) => at(0, yOf(value), socket())),
      at(0, yOf(end), circle(19, "#f2c928"), words(key, BLACK, 22, 34, { class: "gb-bold" })),
      markers.map((marker) => at(nudge(markers, marker), yOf(marker.value), peg(marker.colour))),
    ]);
    const label = `${key}: ${markers.map((marker) => marker.label).join(", ") || "empty"}`;
    return addSpot(spots, { id: `${name}/${key}`, label, element, tray: name, number: Number(key), word: key });
  });
  return frame(entries.length * STEP + 10, longest * step + 20, name, columns);
}

/** @type {(layout: import("./scene.js").Layout, trays: import("./scene.js").Tray[], spots: import("./spots.js").Spot[]) => SVGElement[]} */
export function drawTracks(layout, trays, spots) {
  /** @type {Map<string, TrackTray[]>} */
  const shared = new Map();
  for (const { track, ...tray } of trays) {
    const lanes = JSON.stringify([track, tray.entries.map(({ key }) => key)]);
    if (track) shared.set(lanes, [...(shared.get(lanes) ?? []), { ...tray, track }]);
  }
  return [...shared.values()].map((alike) =>
    alike[0].entries.length > 1 ? drawColumns(layout, alike, spots) : drawRow(layout, alike),
  );
}
