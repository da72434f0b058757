import { digestFiles, type Script } from "@plumbline/contracts";
import { type Command, isInstalled } from "@plumbline/io";
import type { Answer } from "./answer.js";
import { type Ended, type Loaded, type Request, ScriptProcess } from "./script-process.js";

/** A short limit for each call should not stop a script from importing its packages. */
const LEAST_LOAD_MS = 30_000;

/** Keeps a script loaded, and loads it again after a call has ended its process. */
export class LoadedScript {
  #process: ScriptProcess | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  /** Once set, no call is made any more. */
  #unusable: Answer | undefined;
  /** Local code that showed only when the script was loaded, as after a change to `sys.path`. */
  #found: { paths: string[]; digest: string } | undefined;

  constructor(
    readonly script: Script,
    readonly command: Command,
    private readonly timeoutMs: number,
  ) {}

  /** The digest of the code that the script's own digest misses, if there is any. */
  get foundDigest(): string | undefined {
    return this.#found?.paths.length ? this.#found.digest : undefined;
  }

  async load(): Promise<Loaded | Ended> {
    this.#process = new ScriptProcess(this.command);
    const loaded = await this.#process.load(Math.max(this.timeoutMs, LEAST_LOAD_MS));
    if (loaded.status !== "loaded") return loaded;
    const isFound = (path: string): boolean =>
      !isInstalled(path) && !this.script.paths.includes(path);
    const paths = this.#found?.paths ?? [...new Set(loaded.paths.filter(isFound))].sort();
    const digest = digestFiles(paths);
    this.#found ??= { paths, digest };
    const isSame =
      digest === this.#found.digest && digestFiles(this.script.paths) === this.script.digest;
    return isSame
      ? loaded
      : { status: "ended", problem: "was edited during the run", traceback: "" };
  }

  /** Calls take turns, so that a crash or a hang is that of one case. */
  inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  async call(request: Request): Promise<Answer> {
    if (this.#unusable) return this.#unusable;
    const host = this.#process;
    if (!host) {
      const loaded = await this.load();
      if (loaded.status !== "loaded") {
        const problem = `could not be loaded again, as its script ${loaded.problem}`;
        this.#unusable ??= { ...loaded, status: "failed", problem };
      }
      return this.call(request);
    }
    const answer = await host.call(request, this.timeoutMs);
    if (answer.status !== "ended" && answer.status !== "timed-out") return answer;
    this.#process = undefined;
    // What an earlier call left running may be what ended it.
    return answer.status === "ended" && host.calls > 1 ? this.call(request) : answer;
  }

  async close(): Promise<void> {
    this.#unusable = { status: "failed", problem: "was stopped" };
    await this.#process?.stop();
  }
}
