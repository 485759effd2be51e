/** Keeps a game in the browser's storage, so that it survives a reload. */

import { LEVELS, type Game, type Rules } from "../engine/engine.ts";
import type { Progress } from "./sitting.ts";

interface Stored {
  /** Of the rules that it was played by. */
  fingerprint: number;
  line: string[];
  /** The name of each seat's level. Null is a person. */
  levels: (string | null)[];
  seed: number;
}

/** `notice` says why a game that was stored cannot go on. */
export type Restored = { progress?: Progress; notice?: string };

const CUT_SHORT = { notice: "The end of the saved game could not be read, so it goes on from before that." };
const UNREADABLE = { notice: "The saved game could not be read, so this is a new one." };
const RULES_CHANGED = {
  notice: "The rules have changed since your last game, so this is a new one.",
};
export const STORAGE_REFUSED =
  "This browser does not let the page keep the game, so a reload will start a new one.";

/** FNV-1a. */
function fingerprintOf({ text, settings = [], files = {} }: Rules): number {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(JSON.stringify([text, settings, files])))
    hash = Math.imul(hash ^ byte, 0x01000193);
  return hash >>> 0;
}

/** False if the browser refuses. */
export function store(key: string, { rules }: Game, { line, seats, seed }: Progress): boolean {
  const levels = seats.map((seat) => seat?.name ?? null);
  const stored: Stored = { fingerprint: fingerprintOf(rules), line: [...line], levels, seed };
  try {
    localStorage.setItem(key, JSON.stringify(stored));
    return true;
  } catch {
    return false;
  }
}

function parsed(text: string): Stored | null {
  try {
    const stored = JSON.parse(text) as Stored;
    const isWhole =
      stored.line.every((step) => typeof step === "string") && stored.levels.at(0) !== undefined;
    return isWhole && Array.isArray(stored.levels) && Number.isInteger(stored.seed) ? stored : null;
  } catch {
    return null;
  }
}

function storedText(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

export async function restore(key: string, game: Game): Promise<Restored> {
  const text = storedText(key);
  if (text === null) return {};
  const stored = parsed(text);
  if (!stored) return UNREADABLE;
  const { fingerprint, line, levels, seed } = stored;
  if (fingerprint !== fingerprintOf(game.rules)) return line.length ? RULES_CHANGED : {};
  const legal = await game.legalPart(line);
  const seats = game.description.players.map(
    (_, i) => LEVELS.find(({ name }) => name === levels[i]) ?? null,
  );
  return { progress: { line: legal, seats, seed }, ...(legal.length < line.length && CUT_SHORT) };
}
