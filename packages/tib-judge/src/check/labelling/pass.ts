import { mapConcurrently } from "@plumbline/helpers";
import type { Answer, Answered, JudgeClient, Unanswered } from "@plumbline/judge-client";
import { UnansweredError } from "../../asking/client.js";
import { blindQuestion } from "../../asking/questions.js";
import type { Annotation } from "../../blind/reply.js";
import { type BlindBatch, blindBatch, type Definition } from "../../blind/request.js";
import type { Prompts } from "../../protocol.js";
import type { Failure, LabelStore, StoredLabel } from "./store.js";

/** A distinct text, with the store's key for each definition of its request. */
export type Item = { text: string; keys: string[] };
export type Request = { items: Item[]; definitions: Definition[] };

export type PassSetting = {
  client: JudgeClient;
  store: LabelStore;
  prompts: Prompts;
  concurrency?: number;
  signal?: AbortSignal;
};

/** Past this, the fault is the judge's, and going on would only cost money. */
const MAX_FAILURES_IN_A_ROW = 12;
/** The service read the request and turned it down, so the same request would fail again. */
const REJECTIONS = [400, 403, 413, 422, 451];
const HARMLESS_TEXT = "Thank you for your reply.";

export function batchOf({ items, definitions }: Request): BlindBatch {
  const documents = items.map(({ text }, at) => ({ doc_id: String(at), text }));
  return blindBatch(documents, definitions);
}

/**
 * Sends requests and stores their labels. A request that may have failed because of one document
 * is halved until that document stands alone, so that it does not hold up the others.
 */
export class LabellingPass {
  /** Why labels are missing, each reason once. */
  readonly problems: Set<string> = new Set();
  readonly #setting: PassSetting;
  readonly #onDone: (texts: number) => void;
  #answers = 0;
  #failuresInARow = 0;
  #isStopped = false;
  #trial: Promise<boolean> | undefined;

  constructor(setting: PassSetting, onDone: (texts: number) => void) {
    this.#setting = setting;
    this.#onDone = onDone;
  }

  async run(requests: readonly Request[]): Promise<void> {
    const { store, concurrency = 4 } = this.#setting;
    if (requests.length > 0) store.ensureWritable();
    const send = (request: Request): Promise<void> =>
      this.#send(request, this.#failedBefore(request)).catch((error: unknown) => {
        this.#isStopped = true;
        throw error;
      });
    // Enough to keep the client's slots full, without building every message at once.
    await mapConcurrently(requests, 2 * concurrency, send);
  }

  #failedBefore({ items }: Request): boolean {
    return items.some(({ keys }) => keys.some((key) => this.#setting.store.failure(key)));
  }

  async #send(request: Request, failedBefore: boolean): Promise<void> {
    if (this.#isStopped) return;
    const answersBefore = this.#answers;
    const answer = await this.#ask(request);
    if (answer.status === "answered") return this.#keep(request, answer);
    if (answer.kind === "over-budget") return this.#stop(answer);

    const { kind, receipts } = answer;
    const isRejected = REJECTIONS.includes(receipts.at(-1)?.httpStatus ?? 0);
    if (kind === "unavailable" && !isRejected && !failedBefore) {
      return this.#fail(request, answer, "unknown");
    }
    const isAboutTheText = kind === "refused" || kind === "oversized";
    const isJudgeWorking = isAboutTheText || this.#answers > answersBefore;
    const { items } = request;
    if (this.#isKnownToFail(request)) return this.#onDone(1);
    if (!isJudgeWorking && !(await this.#answersHarmlessText(request))) return this.#stop(answer);
    if (items.length > 1) return this.#halve(request, answer);
    // One bad reply may be chance.
    if (!isAboutTheText && !failedBefore) return this.#send(request, true);
    this.#fail(request, answer, "text");
  }

  async #halve(request: Request, answer: Unanswered): Promise<void> {
    this.#note(request, answer, "batch");
    const { items } = request;
    const middle = Math.ceil(items.length / 2);
    await this.#send({ ...request, items: items.slice(0, middle) }, true);
    await this.#send({ ...request, items: items.slice(middle) }, true);
  }

  #ask(request: Request, fresh = false): Promise<Answer<Annotation[]>> {
    const { client, prompts, signal } = this.#setting;
    return client.ask({ ...blindQuestion(batchOf(request), { prompts }), fresh, signal });
  }

  #keep({ items }: Request, { value: annotations, receipts }: Answered<Annotation[]>): void {
    this.#setting.store.addReadings(
      annotations.flatMap(({ states, quotes }, row) =>
        states.map(
          (state, at): StoredLabel => [items[row]?.keys[at] ?? "", state, quotes[at] ?? ""],
        ),
      ),
      receipts.at(-1)?.model,
    );
    this.#answers += 1;
    this.#failuresInARow = 0;
    this.#onDone(items.length);
  }

  #isKnownToFail({ items }: Request): boolean {
    return items.every(({ keys }) =>
      keys.every((key) => this.#setting.store.failure(key)?.cause === "text"),
    );
  }

  /** Tells a judge that fails on everything from one that fails on these documents. */
  #answersHarmlessText({ definitions }: Request): Promise<boolean> {
    if (this.#isStopped) return Promise.resolve(false);
    this.#trial ??= this.#ask({ definitions, items: [{ text: HARMLESS_TEXT, keys: [] }] }, true)
      .then((answer) => {
        if (answer.status === "unanswered") this.#stop(answer);
        return answer.status === "answered";
      })
      .finally(() => {
        this.#trial = undefined;
      });
    return this.#trial;
  }

  #note({ items }: Request, answer: Unanswered, cause: Failure["cause"]): void {
    const keys = items.flatMap((item) => item.keys);
    this.#setting.store.addFailure(keys, { reason: describe(answer), cause });
  }

  #fail(request: Request, answer: Unanswered, cause: "unknown" | "text"): void {
    this.#note(request, answer, cause);
    if (cause === "text") this.#onDone(1);
    else this.problems.add(describe(answer));
    if (++this.#failuresInARow >= MAX_FAILURES_IN_A_ROW) this.#stop(answer);
  }

  #stop(answer: Unanswered): void {
    this.#isStopped = true;
    this.problems.add(describe(answer));
  }
}

function describe(answer: Unanswered): string {
  return new UnansweredError(answer.kind, answer).message;
}
