/** The draft that is open, and the game that it compiles to. The rest of the page listens to this. */

import {
  isAbort,
  type Compilation,
  type Diagnostic,
  type Engine,
  type Game,
  type Param,
  type Rules,
} from "../engine/engine.ts";
import type { Draft, Drafts } from "./drafts.ts";

/** A good keystroke is shown at once. A word that is half typed should not be scolded. */
const PAUSE_MS = 20;
const PAUSE_BEFORE_ERRORS_MS = 400;

/**
 * opened: another draft is open. replaced: another tab has changed or deleted it. compiled: there
 * is a new game, or there are errors; an old game is closed once all have heard.
 */
type Happening = "opened" | "replaced" | "compiled";

function allows(param: Param | undefined, value: string): boolean {
  const isTruth = value === "true" || value === "false";
  if (!param || isTruth || param.type === "truth") return isTruth && param?.type === "truth";
  const number = Number(value);
  return number >= param.low && number <= param.high && (param.type === "decimal" || Number.isInteger(number));
}

/** Null if the compile was only called off. */
function failure(error: Error): Compilation | null {
  if (isAbort(error)) return null;
  const { message } = error;
  const place = { file: null, line: 0, column: 0, length: 0 };
  return { game: null, diagnostics: [{ isError: true, ...place, message, hint: null, text: message }] };
}

export class Workspace {
  name = "";
  /** The last that compiled, of this draft. */
  game: Game | null = null;
  /** They are known even if the rules compile only without the settings, so that those can be mended. */
  params: Param[] = [];
  diagnostics: Diagnostic[] = [];

  private readonly events = new EventTarget();
  private compiling = new AbortController();
  private settled: Promise<void> = Promise.resolve();

  constructor(
    private readonly engine: Engine,
    readonly drafts: Drafts,
  ) {
    drafts.onChangeElsewhere = (name) => {
      if (name === this.name) this.tell("replaced");
      else if (this.hasErrors || this.game?.description.bases.some((base) => base.name === name))
        this.recompile(PAUSE_BEFORE_ERRORS_MS);
    };
  }

  get draft(): Draft | undefined {
    return this.drafts.get(this.name);
  }

  get hasErrors(): boolean {
    return this.diagnostics.some(({ isError }) => isError);
  }

  on(event: Happening, listener: () => void): void {
    this.events.addEventListener(event, listener);
  }

  open(name: string): void {
    if (name !== this.name && this.draft?.state === "sample") this.drafts.delete(this.name);
    this.game?.close();
    this.game = null;
    this.params = [];
    this.diagnostics = [];
    this.name = name;
    this.tell("opened");
    this.recompile();
  }

  edit(text: string): void {
    if (text !== this.draft?.text) this.drafts.change(this.name, { text, state: "edited" });
    this.recompile(PAUSE_BEFORE_ERRORS_MS);
  }

  /** With no value, the param is again as the file has it. */
  set(param: string, value?: string): void {
    const others = Object.entries(this.draft?.settings ?? {}).filter(([name]) => name !== param);
    const settings = Object.fromEntries(value === undefined ? others : [...others, [param, value]]);
    this.drafts.change(this.name, { settings });
    this.recompile();
  }

  /** The game of the text as it now stands, once that is compiled. Null if it has errors. */
  async currentGame(): Promise<Game | null> {
    const { settled } = this;
    await settled;
    if (settled !== this.settled) return this.currentGame();
    return this.hasErrors ? null : this.game;
  }

  private tell(event: Happening): void {
    this.events.dispatchEvent(new Event(event));
  }

  private rules(settings: [string, string][]): Rules {
    const others = this.drafts.names().filter((name) => name !== this.name);
    return {
      name: this.name,
      text: this.draft?.text ?? "",
      settings: settings.map(([name, value]) => `${name}=${value}`),
      files: Object.fromEntries(others.map((name) => [name, this.drafts.get(name)?.text ?? ""])),
    };
  }

  /** A setting is dropped once the file has no such param, or no longer allows its value. */
  private async compile(signal: AbortSignal): Promise<Compilation> {
    const settings = Object.entries(this.draft?.settings ?? {});
    const compilation = await this.engine.compile(this.rules(settings), signal);
    if (compilation.game || !settings.length) return compilation;
    const { game } = await this.engine.compile(this.rules([]), signal);
    game?.close();
    signal.throwIfAborted();
    if (!game) return compilation;
    this.params = game.description.params;
    const paramNamed = (name: string) => this.params.find((param) => param.name === name);
    const allowed = settings.filter(([name, value]) => allows(paramNamed(name), value));
    if (allowed.length === settings.length) return compilation;
    this.drafts.change(this.name, { settings: Object.fromEntries(allowed) });
    return this.engine.compile(this.rules(allowed), signal);
  }

  private recompile(pauseBeforeErrors = 0): void {
    this.compiling.abort();
    this.compiling = new AbortController();
    this.settled = this.compileAndTell(this.compiling.signal, pauseBeforeErrors);
  }

  private async compileAndTell(signal: AbortSignal, pauseBeforeErrors: number): Promise<void> {
    const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
    const errorsAreDue = pause(pauseBeforeErrors);
    await pause(PAUSE_MS);
    if (signal.aborted) return;
    const outcome = await this.compile(signal).catch(failure);
    if (!outcome?.game) await errorsAreDue;
    if (!outcome || signal.aborted) return outcome?.game?.close();
    const earlier = this.game;
    this.game = outcome.game ?? earlier;
    this.params = outcome.game?.description.params ?? this.params;
    this.diagnostics = outcome.diagnostics;
    this.tell("compiled");
    if (outcome.game) earlier?.close();
  }
}
