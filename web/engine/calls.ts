/** What the engine is asked, and what it answers. web/wasm/ writes these answers. */

import type { Layout, Scene } from "../board/scene.js";

/** All that makes a game. It is plain data, which can be stored or put in a page. */
export interface Rules {
  /** The file's name, for messages. */
  name: string;
  text: string;
  /** Each is NAME=VALUE, as for --set. */
  settings?: string[];
  /** The files that `extends` may name, by their paths from this one's folder. */
  files?: Record<string, string>;
  /** A weights file, in Base 64. Without it, a game that needs weights learns them in the page. */
  weights?: string;
}

/** The steps from the start of a game, in our own notation: moves, and outcomes of rolls. */
export type Line = readonly string[];

export interface Diagnostic {
  isError: boolean;
  /** Null if it has no place. The line and the column count from 1, and in characters. */
  file: string | null;
  line: number;
  column: number;
  length: number;
  message: string;
  hint: string | null;
  /** All of it, as the command line shows it. */
  text: string;
}

export interface Param {
  name: string;
  type: "number" | "decimal" | "truth";
  /** A truth value is 0 or 1. */
  value: number;
  low: number;
  high: number;
}

export interface RuleFile {
  name: string;
  text: string;
}

export type RecordFormat = "pgn" | "pdn" | "sgf" | "list";

export interface Description {
  name: string;
  about: string;
  /** In turn order. A team is named by its first player. */
  players: { name: string; team: number }[];
  params: Param[];
  /** The files that the game extends, the nearest first. */
  bases: (RuleFile & { isBundled: boolean })[];
  /** Those whose texts cannot be mistaken for the game's own. */
  plainNotations: string[];
  /** The best for this game is first. */
  recordFormats: RecordFormat[];
  testCount: number;
  hasChance: boolean;
  hasSecrets: boolean;
  /** Players choose at once. They are asked one by one, and nothing shows until the last is in. */
  hasRounds: boolean;
  needsWeights: boolean;
  layout: Layout;
}

export interface Result {
  /** The kind of line that ended the game. */
  ending: "win" | "lose" | "draw" | "score" | "payoff";
  /** Null unless one player alone has won. */
  winner: number | null;
  isDraw: boolean;
  reason: string;
  /** These three are by player. A share is a part of one point. */
  shares: number[];
  scores: number[];
  payoffs: number[];
}

/** A move or a roll as it was seen. A secret one has ? for what was not. */
export interface SeenStep {
  mover: number;
  text: string;
  isSecret: boolean;
}

/** A round is one passage with several steps. A note tells what changed, or what was told. */
export type Passage =
  | { kind: "move" | "roll"; steps: SeenStep[]; cells: number[] }
  | { kind: "note"; text: string };

export interface View {
  /** At a roll, the player whose turn it is. */
  mover: number;
  isRoll: boolean;
  isInRound: boolean;
  /** Null while the game goes on. */
  result: Result | null;
  position: string;
  scene: Scene;
  story: Passage[];
}

/** A part of a move: its rule, or the value of a pick. See gp_choice in api/gameplay.h. */
export interface Choice {
  /** It means the same in every position. */
  number: number;
  type:
    | "finish"
    | "rule"
    | "number"
    | "decimal"
    | "truth"
    | "player"
    | "piece"
    | "direction"
    | "word"
    | "cell"
    | "item"
    | "card";
  /** Of the pick. */
  name: string | null;
  /** For a cell its index, and for a card its face. */
  value: number;
  text: string;
}

export interface Move {
  text: string;
  /** Its rule, and then its picks. An outcome of a roll has no rule. */
  choices: Choice[];
  /** Of an outcome of a roll; 0 for a move. */
  chance: number;
}

/** The legal moves that begin with the choices made. */
export interface LegalMoves {
  count: number;
  /** No more than were asked for. */
  moves: Move[];
  /** What may be chosen next. If nothing may, the first of `moves` is the move that was made. */
  next: Choice[];
}

/** The text of a legal move, choices that make it, and how those choices are written. */
export type MovePath = Pick<Move, "text" | "choices"> & { spelling: string };

export interface Obstacle {
  rule: string;
  message: string;
  /** The message, if it makes sense to a player who does not see the line. */
  reason: string | null;
  /** A pick does not offer what was asked for. */
  isPick: boolean;
  file: string | null;
  line: number;
}

export interface Explanation {
  /** The legal move that the text means, or null. */
  move: string | null;
  /** The lines of the rules that stop it. A game with secrets names none. */
  obstacles: Obstacle[];
  /** All of it, as `gameplay moves --why` shows it. */
  text: string;
}

/** For the player to move. */
export interface SearchReport {
  /** It may be empty while the search goes on. */
  move: string;
  line: string;
  /** "+35", "62.5%" or "win in 3". */
  value: string | null;
  /** The expected share of the point. */
  expectation: number;
  /** Only what is proven. */
  outcome: "win" | "loss" | "draw" | null;
  depth: number;
  nodes: number;
  seconds: number;
}

export interface TestOutcome {
  name: string;
  line: number;
  status: "passed" | "failed" | "unfinished";
  failure: string | null;
}

export interface CheckReport {
  /** A failed test is among them. `moves` lead to where a finding can be seen. */
  findings: (Diagnostic & { moves: string | null })[];
  tests: TestOutcome[];
  games: number;
  isCutShort: boolean;
}

export interface CheckProgress {
  tests: number;
  games: number;
}

export interface BalanceProgress {
  stage: "training" | "playing";
  /** Of that stage, from 0 to 1. */
  done: number;
  games: number;
  firstScore: { value: number; low: number; high: number } | null;
}

export interface Study {
  /** As docs/balance-files.md describes it. */
  report: Record<string, unknown>;
  html: string;
}

/** The words that any rule file may use. */
export interface Vocabulary {
  reserved: string[];
  declarations: string[];
  statements: string[];
  clauses: string[];
  /** The built-in names, and the prelude's. */
  standard: string[];
}

/** `from` and `to` are indices into the text as JavaScript has it. A head begins a declaration. */
export interface Token {
  kind: "head" | "keyword" | "name" | "number" | "text" | "mark" | "comment";
  from: number;
  to: number;
}

/** A rule file as the compiler's scanner and parser see it, whatever mistakes it has. */
export interface Outline {
  tokens: Token[];
  /** The names that the file declares, each with its line, from 1. */
  names: { name: string; line: number; isRule: boolean }[];
}

interface Call<Request, Answer, Progress = never> {
  request: Request;
  answer: Answer;
  progress: Progress;
}

type At<More = unknown> = { line: Line } & More;

export interface Calls {
  bundledGames: Call<object, RuleFile[]>;
  vocabulary: Call<object, Vocabulary>;
  outline: Call<{ text: string }, Outline>;
  compile: Call<Rules, { diagnostics: Diagnostic[]; description: Description | null }>;
  view: Call<At<{ viewer: number | null }>, View>;
  legalMoves: Call<At<{ chosen: readonly number[]; most: number }>, LegalMoves>;
  otherPaths: Call<At, MovePath[]>;
  legalSteps: Call<At, number>;
  roll: Call<At<{ seed: number }>, string[]>;
  explain: Call<At<{ move: string }>, Explanation>;
  written: Call<At<{ notation: string }>, string[]>;
  record: Call<At<{ format: RecordFormat; names: readonly string[] }>, string>;
  perft: Call<At<{ depth: number }>, number>;
  learn: Call<object, string, number>;
  search: Call<
    At<{ agent: string; nodes?: number; seconds?: number; seed: number }>,
    SearchReport,
    SearchReport
  >;
  check: Call<object, CheckReport, CheckProgress>;
  balance: Call<{ budget: number }, Study, BalanceProgress>;
}

export type CallName = keyof Calls;
