// What there is to draw, as interp/picture/picture.h writes it.

/**
 * @typedef {object} Cell
 * @property {number} index
 * @property {string} name
 * @property {number} x from the left
 * @property {number} y from the bottom
 * @property {number} z
 * @property {string} [mark]
 * @property {string} [label]
 * @property {string} [colour]
 * @property {boolean} [river] along its north side
 */

/**
 * @typedef {object} Kind
 * @property {string} name
 * @property {boolean} neutral
 * @property {{symbol: string, glyph?: string, sign?: string}[]} owners one only, if it is neutral
 * @property {string} [figure]
 * @property {string} [colour]
 * @property {string} [ink]
 */

/** @typedef {{text: string, glyph?: string, sign?: string, colour?: string}} Face of a card */

/**
 * @typedef {object} Layout all that is the same in every position
 * @property {string} shape "none", "grid", "hexagonal" or "graph"
 * @property {number} width
 * @property {number} height
 * @property {number} depth
 * @property {boolean} grows
 * @property {Cell[]} cells holes are left out, so a cell's index is not its place here
 * @property {boolean} chequered
 * @property {boolean} crossings
 * @property {string} [style] of the cells
 * @property {string} [surface]
 * @property {string} [second] the surface's second colour
 * @property {number[][]} lines each the indices of two cells
 * @property {number[][]} dots each a cell's index, and an offset to go halfway along
 * @property {{name: string, colour: string}[]} players
 * @property {Kind[]} kinds
 * @property {Face[]} faces
 * @property {{word: string, offsets: number[][]}[]} diagrams
 */

/** @typedef {{owner?: number, kind?: number}} Piece neutral if it has no owner; a hidden kind is left out */

/**
 * @typedef {object} Content of a cell
 * @property {Piece[]} [pieces] from the bottom up
 * @property {string[]} [values] by layer
 * @property {boolean} [unseen]
 */

/**
 * @typedef {object} Entry an element of a variable. One that is hidden has only `key` and `backs`.
 * @property {string} [key] its indices, but for the owner
 * @property {string} [text]
 * @property {string[]} [cards]
 * @property {number} [backs] how many cards lie face down
 * @property {number[]} [cells]
 */

/**
 * @typedef {object} Tray a variable, or one player's part of one
 * @property {string} name
 * @property {string} type "number", "truth", "piece", "cells", "cards" or "word"
 * @property {string} [index] what the keys are: "piece", "number" or "word"
 * @property {Entry[]} entries
 * @property {number} [owner]
 * @property {boolean} [above]
 * @property {boolean} [middle] it lies in the middle of the table, and not at its owner's seat
 * @property {string} [figure]
 * @property {string} [kind] of the pieces that it counts
 * @property {{start: number, ends: number[]}} [track]
 * @property {number} [board] the player on whose own board its cells lie
 */

/**
 * @typedef {object} Scene a position, or a player's view of one
 * @property {number[]} window the first file and rank to draw, and how many of each
 * @property {string} [lattice] "squares" with gaps for walls between them, or "dots" to join
 * @property {Record<string, Content>} cells by index; those with nothing are left out
 * @property {string[]} layers the variables that have a value on each cell
 * @property {{cell: number, dx: number, dy: number, colour?: string}[]} edges
 * @property {Record<string, Tray>} trays
 */

/** @type {(value: unknown) => value is Record<string, unknown>} */
const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * @param {unknown} target
 * @param {unknown} patch
 * @returns {unknown}
 */
function merged(target, patch) {
  if (!isRecord(patch)) return patch;
  const members = new Map(isRecord(target) ? Object.entries(target) : []);
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) members.delete(key);
    else members.set(key, merged(members.get(key), value));
  }
  return Object.fromEntries(members);
}

/**
 * @param {Scene} scene it is left as it is
 * @param {object} patch from scene_patch_json()
 */
export const patched = (scene, patch) => /** @type {Scene} */ (merged(scene, patch));

/**
 * The indices of the cells whose pieces or values differ.
 * @param {Scene} before
 * @param {Scene} after
 */
export function changedCells(before, after) {
  /** @type {(content?: Content) => string} */
  const summary = (content) => JSON.stringify([content?.pieces, content?.values]);
  return Object.keys({ ...before.cells, ...after.cells })
    .filter((cell) => summary(before.cells[cell]) !== summary(after.cells[cell]))
    .map(Number);
}

/**
 * Whether a value's text says that there is nothing there.
 * @param {string} text
 */
export const isBlank = (text) => ["", "0", "false", "-", "none", "nothing"].includes(text);
