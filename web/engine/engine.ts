/** libgameplay in workers. Nothing that the rules do can hold up the page, or end it. */

import type { Diagnostic, Outline, RuleFile, Rules, Vocabulary } from "./calls.ts";
import { Channel } from "./channel.ts";
import { Game } from "./game.ts";
import { bytesOfBase64, type ToWorker } from "./messages.ts";

export type * from "./calls.ts";
export { isAbort } from "./channel.ts";
export type { Game, SearchProgress } from "./game.ts";
export { LEVELS, type Level } from "./levels.ts";

/** worker.ts as one script, which web/build.js puts here. */
declare const WORKER_SOURCE: string;

/** Long enough for most compiles, which a worker that starts beside them would slow. */
const SPARE_DELAY_MS = 200;

export interface Compilation {
  /** Null if there are errors. Close it when it is no longer needed. */
  game: Game | null;
  diagnostics: Diagnostic[];
}

export class Engine {
  /** For how long the rules may take over one answer. */
  patienceSeconds = 20;

  private readonly script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  /** A worker takes a while to start, so one is started ahead. */
  private spare: Worker | null = null;
  /** For the calls that are about no game. */
  private readonly library = new Channel(() => this.takeWorker(), null);

  private constructor(private readonly module: WebAssembly.Module) {}

  /** From the module, gzipped and in Base 64, as each page carries it. */
  static async load(packed: string): Promise<Engine> {
    const gzipped = new Blob([bytesOfBase64(packed)]).stream();
    const unpacked = new Response(gzipped.pipeThrough(new DecompressionStream("gzip")));
    return new Engine(await WebAssembly.compile(await unpacked.arrayBuffer()));
  }

  async compile(rules: Rules, signal?: AbortSignal): Promise<Compilation> {
    const { patienceSeconds, takeWorker } = this;
    const channel = new Channel(takeWorker, rules);
    let game: Game | null = null;
    try {
      const answer = await channel.call("compile", rules, { signal, patienceSeconds });
      if (answer.description)
        game = new Game(rules, answer.description, channel, takeWorker, patienceSeconds);
      return { game, diagnostics: answer.diagnostics };
    } finally {
      if (!game) channel.close();
    }
  }

  bundledGames(): Promise<RuleFile[]> {
    return this.library.call("bundledGames", {});
  }

  vocabulary(): Promise<Vocabulary> {
    return this.library.call("vocabulary", {});
  }

  outline(text: string): Promise<Outline> {
    return this.library.call("outline", { text }, { patienceSeconds: this.patienceSeconds });
  }

  private readonly takeWorker = (): Worker => {
    const worker = this.spare ?? this.newWorker();
    this.spare = null;
    setTimeout(() => (this.spare ??= this.newWorker()), SPARE_DELAY_MS);
    return worker;
  };

  private newWorker(): Worker {
    const worker = new Worker(this.script);
    worker.postMessage({ module: this.module } satisfies ToWorker);
    return worker;
  }
}
