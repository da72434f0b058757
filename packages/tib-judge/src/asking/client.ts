import {
  checkJournal,
  type Journal,
  type JournalFormat,
  lockFolder,
  openJournal,
} from "@plumbline/io";
import {
  createJudgeClient,
  type JudgeClient,
  type Receipt,
  type Unanswered,
} from "@plumbline/judge-client";
import * as z from "zod";
import { folderFile } from "../review-paths.js";
import { type AskingOptions, limitsOf } from "./options.js";

const REJECTED: JournalFormat<Receipt> = {
  name: "plumbline-tib-rejected-replies",
  version: 1,
  entry: z.custom<Receipt>((value) => "stage" in Object(value) && "outcome" in Object(value)),
};

const HINTS: Partial<Record<Unanswered["kind"], string>> = {
  "cut-off": "raise --max-output-tokens, which keeps the answers already paid for",
  oversized: "a request must fit both the model's context and --max-input-chars",
};

/** The judge gave no usable answer. That is never a score: the next run asks again. */
export class UnansweredError extends Error {
  override readonly name = "UnansweredError";
  readonly kind: Unanswered["kind"];

  constructor(subject: string, { kind, reason }: Pick<Unanswered, "kind" | "reason">) {
    super([`${subject}: ${reason}`, HINTS[kind]].filter(Boolean).join("; "));
    this.kind = kind;
  }
}

/** A client that keeps its answers in the output folder. Nothing is written until it asks. */
function clientFor(options: AskingOptions): JudgeClient {
  const { output, judge, concurrency, maxRequests, fresh, onEvent } = options;
  const store = { path: folderFile(output, "answers"), fresh };
  return createJudgeClient({
    ...judge,
    ...limitsOf(judge),
    concurrency,
    maxRequests,
    store,
    onEvent,
  });
}

/** A client that can name the judge and find its stored answers, before there is a key. */
export function keylessClient(options: AskingOptions): JudgeClient {
  return clientFor({ ...options, judge: { ...options.judge, apiKey: "unused", headers: {} } });
}

/** Holds the output folder while `work` asks, and logs there each reply that was turned down. */
export async function withClient<T>(
  options: AskingOptions,
  work: (client: JudgeClient) => Promise<T>,
): Promise<T> {
  checkJournal(folderFile(options.output, "rejected"), REJECTED);
  let rejected: Journal<Receipt> | undefined;
  const client = clientFor({
    ...options,
    onEvent(event, usage) {
      if (event.type === "request-finished" && event.receipt.outcome !== "accepted") {
        rejected ??= openJournal(folderFile(options.output, "rejected"), REJECTED);
        rejected.append(event.receipt);
      }
      options.onEvent?.(event, usage);
    },
  });
  const lock = lockFolder(options.output);
  try {
    // Before anything is written, this refuses an `answers.jsonl` that is the user's own.
    await client.session.store?.load();
    return await work(client);
  } finally {
    await client.session.close();
    rejected?.close();
    lock.release();
  }
}
