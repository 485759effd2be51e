/** The course of a game at the table: whose turn it is, who may look, and the computer's moves. */

import { isAbort, type Game, type Level, type Line, type View } from "../engine/engine.ts";
import { randomSeed } from "../engine/game.ts";

/** Null is a person. */
export type Seat = Level | null;

/** All that is needed to go on with a game. */
export interface Progress {
  line: Line;
  seats: readonly Seat[];
  /** Of the rolls. So to take a move back and play it again gives the same dice. */
  seed: number;
}

export type Phase =
  | { kind: "choosing" | "rolling" | "over" }
  | { kind: "thinking"; learned?: number }
  /** The viewer sees what came of their move, and then hides it from the next person. */
  | { kind: "passing"; to: number };

export type Moment =
  | (Phase & { view: View; line: Line; viewer: number | null })
  | { kind: "curtain"; to: number }
  | { kind: "failed"; message: string };

/** So that a person can follow what happens. */
const LEAST_THINKING_MILLISECONDS = 650;
const ROLL_MILLISECONDS = 300;
const GOLDEN_STEP = 0x9e3779b1;

const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export const likesMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

export const freshProgress = (seats: readonly Seat[]): Progress => ({
  line: [],
  seats,
  seed: randomSeed(),
});

/** Whether there is nothing to watch in the last step, as when pieces are set out face down. */
function isUneventful({ story, isInRound }: View): boolean {
  const last = story.findLast(({ kind }) => kind !== "note");
  return isInRound || (last?.kind === "move" && last.steps.length === 1 && last.steps[0].isSecret);
}

export class Sitting {
  readonly people: readonly number[];
  /** Several people share the screen, and one may know what another must not. */
  readonly hasCurtain: boolean;
  /** With a curtain, undefined is nobody. Null sees everything. */
  private viewer: number | null | undefined;
  private running = new AbortController();
  private isLeft = false;

  /** `show` is given each moment as it comes, and never what the viewer may not see. */
  constructor(
    readonly game: Game,
    public progress: Progress,
    private readonly show: (moment: Moment) => void,
    private readonly onProgress: (progress: Progress) => void,
    isOnePerson: boolean,
  ) {
    const { hasSecrets, hasRounds } = game.description;
    const hides = hasSecrets || hasRounds;
    this.people = progress.seats.flatMap((seat, player) => (seat ? [] : [player]));
    this.hasCurtain = hides && this.people.length > 1 && !isOnePerson;
    if (!this.hasCurtain) this.viewer = hides ? (this.people.at(0) ?? null) : null;
  }

  /** It is aborted when the game has gone on, or has been left. */
  get signal(): AbortSignal {
    return this.running.signal;
  }

  /** Shows the game, and plays on until a person is needed. */
  resume(): void {
    this.attempt((signal) => this.playOn(signal));
  }

  /** Ends it for good. */
  leave(): void {
    this.isLeft = true;
    this.running.abort();
  }

  play(move: string): void {
    this.setLine([...this.progress.line, move]);
    this.resume();
  }

  /** Takes back the last move that a person made, and all that followed. */
  undo(): void {
    // What was shown at the end is hidden again, since the game goes on.
    if (this.game.description.hasSecrets) this.viewer ??= this.people.at(0) ?? null;
    this.attempt(async (signal) => {
      const { line } = this.progress;
      for (let height = line.length - 1; height >= 0; height--) {
        const { isRoll, mover } = await this.game.view(line.slice(0, height), null);
        signal.throwIfAborted();
        if (isRoll || !this.people.includes(mover)) continue;
        this.setLine(line.slice(0, height));
        break;
      }
      await this.playOn(signal);
    });
  }

  /** Undefined draws the curtain, and null shows every secret. */
  setViewer(viewer: number | null | undefined): void {
    this.viewer = viewer;
    this.resume();
  }

  private setLine(line: Line): void {
    this.progress = { ...this.progress, line };
    this.onProgress(this.progress);
  }

  private attempt(work: (signal: AbortSignal) => Promise<void>): void {
    if (this.isLeft) return;
    this.running.abort();
    this.running = new AbortController();
    const { signal } = this.running;
    work(signal).catch((error: Error) => {
      if (!isAbort(error) && !signal.aborted) this.show({ kind: "failed", message: error.message });
    });
  }

  private async playOn(signal: AbortSignal): Promise<void> {
    for (;;) {
      const steps = await this.takeTurn(signal);
      signal.throwIfAborted();
      if (!steps.length) return;
      this.setLine([...this.progress.line, ...steps]);
    }
  }

  /** The steps that come next by chance or from the computer. There are none if it is a person's turn. */
  private async takeTurn(signal: AbortSignal): Promise<Line> {
    const { game, viewer } = this;
    const { line, seats, seed } = this.progress;
    const view = await game.view(line, viewer === undefined ? this.people[0] : viewer);
    signal.throwIfAborted();
    const show = (phase: Phase) => {
      if (viewer !== undefined) this.show({ ...phase, view, line, viewer });
    };
    if (view.isRoll) {
      show({ kind: "rolling" });
      if (line.length && likesMotion()) await pause(ROLL_MILLISECONDS);
      return game.roll(line, (seed + Math.imul(line.length, GOLDEN_STEP)) >>> 0);
    }
    const level = view.result ? null : seats[view.mover];
    if (viewer === undefined && (view.result || level)) {
      this.show({ kind: "curtain", to: this.people[0] });
    } else if (view.result) {
      show({ kind: "over" });
    } else if (level) {
      return [await this.think(level, view, show, signal)];
    } else if (!this.hasCurtain && viewer !== null && viewer !== view.mover) {
      this.viewer = view.mover;
      return this.takeTurn(signal);
    } else if (!this.hasCurtain || viewer === view.mover) {
      show({ kind: "choosing" });
    } else if (this.hasOutcomeToSee(view)) {
      show({ kind: "passing", to: view.mover });
    } else {
      this.show({ kind: "curtain", to: view.mover });
    }
    return [];
  }

  /** A round asks the players in turn order, and shows nothing until the last has chosen. */
  private hasOutcomeToSee({ isInRound, mover }: View): boolean {
    return typeof this.viewer === "number" && !(isInRound && this.viewer < mover);
  }

  private async think(level: Level, view: View, show: (phase: Phase) => void, signal: AbortSignal) {
    show({ kind: "thinking" });
    let wasLearning = false;
    const [{ move }] = await Promise.all([
      this.game.search(this.progress.line, level, {
        signal,
        onProgress: (progress) => {
          if (progress.stage === "learning") show({ kind: "thinking", learned: progress.done });
          else if (wasLearning) show({ kind: "thinking" });
          wasLearning = progress.stage === "learning";
        },
      }),
      pause(isUneventful(view) ? 0 : LEAST_THINKING_MILLISECONDS),
    ]);
    return move;
  }
}
