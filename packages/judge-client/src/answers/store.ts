import {
  errorMessage,
  InputError,
  type Journal,
  type JournalFormat,
  openJournal,
  readJournal,
} from "@plumbline/io";
import * as z from "zod";
import { JudgeFatalError } from "../errors.js";
import { Tokens } from "../tokens.js";
import type { Receipt } from "../types.js";

export type StoreOptions = {
  /** A file of JSON lines, created when the first answer arrives. */
  path: string;
  /**
   * Passes over the answers of earlier runs. New answers are still stored, and replace them. Given
   * as the name of a run, it keeps that run's own answers, so the run can be resumed.
   */
  fresh?: boolean | string;
};

/** The reply is kept as text, so that whoever reuses it reads it by their own rules. */
export type StoredAnswer = {
  key: string;
  reply: string;
  nonce?: string;
  receipts: Receipt[];
  /** The fresh run that asked for it. */
  run?: string;
};

const StoredReceipt = z.object({
  stage: z.enum(["ask", "repair", "probe"]),
  outcome: z.enum(["accepted", "malformed", "failed"]),
  tag: z.string().optional(),
  parameters: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
  httpStatus: z.number().optional(),
  model: z.string().optional(),
  responseId: z.string().optional(),
  requestId: z.string().optional(),
  tokens: Tokens.optional(),
  usage: z.record(z.string(), z.unknown()).optional(),
  costUsd: z.number().optional(),
  promptChecked: z.boolean().optional(),
  problem: z.string().optional(),
  reply: z.string().optional(),
});

const FORMAT: JournalFormat<StoredAnswer> = {
  name: "plumbline-judge-answers",
  version: 1,
  entry: z.object({
    key: z.string(),
    reply: z.string(),
    nonce: z.string().optional(),
    receipts: z.array(StoredReceipt),
    run: z.string().optional(),
  }),
};

/** The entries of a store's file, oldest first. A file that does not exist has none. */
export function readStoredAnswers(path: string): AsyncGenerator<StoredAnswer> {
  return readJournal(path, FORMAT);
}

/** Starts the key of an entry that holds, as its reply, the time when a judge was forgotten. */
const FORGOTTEN = "forgotten:";

export class AnswerStore {
  readonly #options: StoreOptions;
  readonly #answers = new Map<string, StoredAnswer>();
  readonly #passedOver = new Map<string, StoredAnswer>();
  #loading: Promise<void> | undefined;
  #journal: Journal<StoredAnswer> | undefined;
  #failure: JudgeFatalError | undefined;

  constructor(options: StoreOptions) {
    this.#options = options;
  }

  /** Must have settled before `get` is called. */
  load(): Promise<void> {
    this.#loading ??= this.#read();
    return this.#loading;
  }

  get(key: string): StoredAnswer | undefined {
    return this.#answers.get(key);
  }

  get hasPassedOver(): boolean {
    return this.#passedOver.size > 0;
  }

  /** The answer of an earlier run, where the store is fresh. */
  passedOver(key: string): StoredAnswer | undefined {
    return this.#passedOver.get(key);
  }

  forgottenAt(judge: string): string | undefined {
    return this.get(FORGOTTEN + judge)?.reply;
  }

  /** The time enters the keys of the judge's later answers, so no earlier one is found again. */
  forget(judge: string): void {
    const last = Date.parse(this.forgottenAt(judge) ?? "") || 0;
    const reply = new Date(Math.max(Date.now(), last + 1)).toISOString();
    this.put({ key: FORGOTTEN + judge, reply, receipts: [] });
  }

  /** Called before each request, so that nothing is paid for that could not be kept. */
  ensureWritable(): Journal<StoredAnswer> {
    if (this.#failure) throw this.#failure;
    try {
      this.#journal ??= openJournal(this.#options.path, FORMAT);
      return this.#journal;
    } catch (cause) {
      throw this.#fail(cause);
    }
  }

  put(answer: StoredAnswer): void {
    const journal = this.#journal ?? this.ensureWritable();
    const { fresh } = this.#options;
    try {
      journal.append(typeof fresh === "string" ? { ...answer, run: fresh } : answer);
    } catch (cause) {
      throw this.#fail(cause);
    }
    this.#answers.set(answer.key, answer);
  }

  close(): void {
    this.#journal?.close();
    this.#journal = undefined;
  }

  async #read(): Promise<void> {
    const { path, fresh } = this.#options;
    try {
      for await (const answer of readStoredAnswers(path)) {
        const isKept = !fresh || answer.run === fresh || answer.key.startsWith(FORGOTTEN);
        (isKept ? this.#answers : this.#passedOver).set(answer.key, answer);
      }
    } catch (cause) {
      if (cause instanceof InputError) throw cause;
      throw new InputError({ file: path, message: errorMessage(cause) }, { cause });
    }
  }

  #fail(cause: unknown): JudgeFatalError {
    const message = `Answers cannot be stored in ${this.#options.path}, so no more requests are sent: ${errorMessage(cause)}`;
    this.#failure ??= new JudgeFatalError("store-unwritable", message, { cause });
    return this.#failure;
  }
}
