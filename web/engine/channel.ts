/** Calls on a worker that is started when it is needed, and again after it has been ended. */

import type { CallName, Calls, Rules } from "./calls.ts";
import type { FailureKind, FromWorker, ToWorker } from "./messages.ts";

/** Its message is for people. An aborted call rejects with an AbortError instead. */
class EngineError extends Error {
  constructor(
    readonly kind: FailureKind,
    message: string,
  ) {
    super(message);
  }
}

export function isAbort(error: unknown): boolean {
  return error instanceof DOMException && error.name === "AbortError";
}

export interface CallOptions<Progress> {
  /** Ends the call at once, by ending its worker. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

interface Patient<Progress> extends CallOptions<Progress> {
  /** The worker is ended if it says nothing for so long. */
  patienceSeconds?: number;
  weights?: string;
}

type Outcome = Exclude<FromWorker, { progress: unknown }>;

function stopped(message: string): Outcome {
  return { error: { kind: "stopped", message } };
}

/** Null if it is aborted. */
function outcomeOf(
  worker: Worker,
  signals: (AbortSignal | undefined)[],
  { patienceSeconds, onProgress }: Patient<unknown>,
): Promise<Outcome | null> {
  return new Promise((resolve) => {
    let timer: number | undefined;
    const listening = new AbortController();
    const settle = (outcome: Outcome | null) => {
      clearTimeout(timer);
      listening.abort();
      resolve(outcome);
    };
    const wait = () => {
      clearTimeout(timer);
      if (!patienceSeconds) return;
      const cause = `the rules gave no answer in ${patienceSeconds} s, and were stopped`;
      timer = setTimeout(() => settle(stopped(cause)), patienceSeconds * 1000);
    };
    const hear = ({ data }: MessageEvent<FromWorker>) => {
      if (!("progress" in data)) return settle(data);
      wait();
      onProgress?.(data.progress);
    };
    const options = { signal: listening.signal };
    for (const signal of signals) signal?.addEventListener("abort", () => settle(null), options);
    worker.addEventListener("message", hear, options);
    worker.addEventListener("error", () => settle(stopped("the engine could not run")), options);
    wait();
  });
}

export class Channel {
  private worker: Worker | null = null;
  private hasWeights = false;
  private queue: Promise<unknown> = Promise.resolve();
  private readonly closing = new AbortController();

  /** Each new worker compiles the rules, if there are any, before it takes another call. */
  constructor(
    private readonly startWorker: () => Worker,
    private readonly rules: Rules | null,
  ) {}

  /** Calls are answered in the order in which they are made. */
  call<Name extends CallName>(
    name: Name,
    request: Calls[Name]["request"],
    options: Patient<Calls[Name]["progress"]> = {},
  ): Promise<Calls[Name]["answer"]> {
    const answer = this.queue.then(() => this.callNow(name, request, options as Patient<unknown>));
    this.queue = answer.catch(() => undefined);
    return answer as Promise<Calls[Name]["answer"]>;
  }

  /** Every call, under way or to come, is aborted. */
  close(): void {
    this.closing.abort();
    this.endWorker();
  }

  private async callNow(name: CallName, request: unknown, options: Patient<unknown>) {
    this.throwIfAborted(options);
    if (!this.worker) {
      this.worker = this.startWorker();
      this.send({ files: this.rules?.files ?? {} });
      if (this.rules && name !== "compile") await this.ask("compile", this.rules, options);
    }
    if (options.weights && !this.hasWeights) {
      this.send({ weights: options.weights });
      this.hasWeights = true;
    }
    return this.ask(name, request, options);
  }

  private async ask(name: CallName, request: unknown, options: Patient<unknown>) {
    this.throwIfAborted(options);
    this.send({ name, request });
    const signals = [options.signal, this.closing.signal];
    const outcome = this.worker && (await outcomeOf(this.worker, signals, options));
    if (outcome && "value" in outcome) return outcome.value;
    if (!outcome || outcome.error.kind === "stopped") this.endWorker();
    if (!outcome) throw new DOMException("The call was aborted.", "AbortError");
    throw new EngineError(outcome.error.kind, outcome.error.message);
  }

  private throwIfAborted({ signal }: Patient<unknown>): void {
    signal?.throwIfAborted();
    this.closing.signal.throwIfAborted();
  }

  private send(message: ToWorker): void {
    this.worker?.postMessage(message);
  }

  private endWorker(): void {
    this.worker?.terminate();
    this.worker = null;
    this.hasWeights = false;
  }
}
