// A host speaks JSON Lines on its file descriptor 3, so that a script may use the standard streams
// as it likes. It sends `Loaded` with the ID 0, or exits with the reason on stderr. It then answers
// each `Request`, which has an `id` too, with an `Answer` that has the same.
import { createInterface } from "node:readline";
import type { CheckArgument, LongInteger } from "@plumbline/contracts";
import {
  type Command,
  describeEnd,
  parseJsonOrNothing,
  startWorker,
  type Worker,
} from "@plumbline/io";
import type { Answer } from "./answer.js";

const MAX_STDERR_LENGTH = 2 ** 18;
/** How long an interrupted host may take to say where it was. */
const TRACE_MS = 2_000;

export type Request = { name: string; argument: CheckArgument; longIntegers?: LongInteger[] };

export type Loaded = { status: "loaded"; functions: string[]; paths: string[] };

/** The host has gone, or was stopped for taking too long. */
export type Ended = { status: "ended" | "timed-out"; problem: string; traceback: string };

/** One process that hosts a script. It takes one request at a time. */
export class ScriptProcess {
  readonly #worker: Worker;
  #end: string | undefined;
  #stderr = "";
  #id = 0;
  /** Without a reply, the process has ended. */
  #settle: (reply?: unknown) => void = () => {};

  constructor(command: Command) {
    this.#worker = startWorker(command);
    const { child, channel, ended } = this.#worker;
    child.stdin.end();
    child.stdout.resume();
    child.stderr.setEncoding("utf8").on("data", (text: string) => this.#keep(text));
    createInterface({ input: channel })
      .on("error", () => {})
      .on("line", (line) => {
        const reply = parseJsonOrNothing(line);
        // A script that forks may answer twice, and the next case must not take that answer.
        if (Object(reply).id === this.#id) this.#settle(reply);
      });
    void ended.then((end) => {
      this.#end = describeEnd(end);
      this.#settle();
    });
  }

  load(timeoutMs: number): Promise<Loaded | Ended> {
    return this.#reply(timeoutMs);
  }

  call(request: Request, timeoutMs: number): Promise<Answer> {
    this.#stderr = "";
    this.#worker.channel.write(`${JSON.stringify({ id: ++this.#id, ...request })}\n`);
    return this.#reply(timeoutMs);
  }

  /** How many it has been sent. */
  get calls(): number {
    return this.#id;
  }

  stop(): Promise<void> {
    return this.#worker.stop();
  }

  async #reply<Reply>(timeoutMs: number): Promise<Reply | Ended> {
    const reply = await this.#next(timeoutMs);
    if (reply) return reply as Reply;
    if (this.#end) return { status: "ended", problem: this.#end, traceback: this.#stderr };
    this.#id = Number.NaN;
    this.#worker.child.kill("SIGINT");
    await this.#next(TRACE_MS);
    await this.stop();
    const problem = describeEnd({ status: "timed-out", timeoutMs });
    return { status: "timed-out", problem, traceback: this.#stderr };
  }

  #next(timeoutMs: number): Promise<unknown> {
    return new Promise((resolve) => {
      // Where this process was the busy one, a reply may be waiting to be read.
      const timer = setTimeout(() => setImmediate(resolve), timeoutMs);
      this.#settle = (reply) => {
        clearTimeout(timer);
        resolve(reply);
      };
      if (this.#end) this.#settle();
    });
  }

  /** Whole lines are dropped, since half a secret could not be found and removed. */
  #keep(text: string): void {
    this.#stderr += text;
    if (this.#stderr.length <= 2 * MAX_STDERR_LENGTH) return;
    this.#stderr = this.#stderr.slice(-MAX_STDERR_LENGTH).replace(/.*/, "…");
  }
}
