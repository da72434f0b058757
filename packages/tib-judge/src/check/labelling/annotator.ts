import { count, groupBy, sum } from "@plumbline/helpers";
import type { JudgeClient, Usage } from "@plumbline/judge-client";
import { digest, sha256 } from "@plumbline/tib-data";
import { keylessClient, withClient } from "../../asking/client.js";
import { blindWork, type Work } from "../../asking/estimate.js";
import type { AskingOptions } from "../../asking/options.js";
import { batchDocuments } from "../../blind/batches.js";
import type { BlindBatch, Definition } from "../../blind/request.js";
import { DEFAULT_PROMPTS, type Prompts } from "../../protocol.js";
import { batchOf, type Item, LabellingPass, type PassSetting, type Request } from "./pass.js";
import { LabelStore, type Reading } from "./store.js";

/** `unreadable`: the judge works, but refuses this text or cannot take it. It is never a negative. */
export type DocumentLabel = Reading | { state: "unreadable"; quote: ""; reason: string };

export type LabelCall = [texts: readonly string[], definitions: readonly Definition[]];

export type AnnotatorOptions = AskingOptions & {
  /** Another output folder, whose paid labels serve too. It is only read. */
  reuse?: string;
  /** Counts distinct texts. `reused` of them needed no request. */
  onProgress?(texts: { done: number; total: number; reused: number }): void;
};

/** Some labels are still missing. Those that were paid for are stored, and the next call goes on. */
export class UnfinishedError extends Error {
  override readonly name = "UnfinishedError";
  /** Distinct texts. */
  readonly texts: { labelled: number; missing: number };
  readonly reasons: string[];
  readonly usage: Usage;

  constructor(texts: UnfinishedError["texts"], reasons: string[], usage: Usage) {
    super(
      `${texts.missing} of ${texts.labelled + texts.missing} texts have no label: ${reasons[0]}`,
    );
    this.texts = texts;
    this.reasons = reasons;
    this.usage = usage;
  }
}

/** A judge that cannot read more than this share of the texts has not read the corpus. */
const MAX_UNREADABLE_SHARE = 0.2;
/** So many are allowed in any sample that holds others. */
const FEW_UNREADABLE = 2;

/** A text that may have made a request fail is tried again, but alone and after the others. */
const SUSPICION = { unknown: 0, batch: 1, text: 2 };

/** The audit's blind pass, for any texts and definitions. Each label is paid for once. */
export class Annotator {
  readonly client: JudgeClient;
  readonly prompts: Prompts;
  /** The models that the service said it ran for the labels given so far, stored ones included. */
  readonly servedModels: Set<string> = new Set();
  readonly #setting: PassSetting;
  readonly #onProgress: AnnotatorOptions["onProgress"];

  constructor(client: JudgeClient, store: LabelStore, options: AnnotatorOptions) {
    const { prompts = DEFAULT_PROMPTS, concurrency, signal } = options;
    this.client = client;
    this.prompts = prompts;
    this.#setting = { client, store, prompts, concurrency, signal };
    this.#onProgress = options.onProgress;
  }

  /** For each text, a label for each definition. Throws `UnfinishedError` rather than give fewer. */
  async label(
    texts: readonly string[],
    definitions: readonly Definition[],
  ): Promise<DocumentLabel[][]> {
    const distinct = this.#distinct(texts, definitions);
    const requests = this.#requests(distinct, definitions);
    const reused = distinct.size - sum(requests.map(({ items }) => items.length));
    const progress = { done: reused, total: distinct.size, reused };
    const advance = (done: number): void => {
      progress.done += done;
      this.#onProgress?.({ ...progress });
    };
    advance(0);
    const pass = new LabellingPass(this.#setting, advance);
    await pass.run(requests);

    const labelsOf = (text: string): (DocumentLabel | undefined)[] =>
      distinct.get(text)?.keys.map((key) => this.#stored(key)) ?? [];
    const rows = Array.from(distinct.keys(), labelsOf);
    const unreadable = rows.flatMap((row) => row.find((one) => one?.state === "unreadable") ?? []);
    const allowed = Math.max(FEW_UNREADABLE, MAX_UNREADABLE_SHARE * rows.length);
    const areTooMany = unreadable.length > Math.max(0, Math.min(allowed, rows.length - 1));
    const labels = texts.map(labelsOf);
    if (!areTooMany && labels.every(isWhole)) return labels;
    const labelled = count(rows, (row) => row.every((one) => one && one.state !== "unreadable"));
    throw new UnfinishedError(
      { labelled, missing: rows.length - labelled },
      [...new Set([...pass.problems, ...unreadable.map(({ reason }) => reason)])],
      this.client.usage(),
    );
  }

  /** The requests that `label` would send for these calls in turn, failures and repairs aside. */
  *unpaid(calls: readonly LabelCall[]): Generator<BlindBatch> {
    const planned = new Set<string>();
    for (const [texts, definitions] of calls) {
      const distinct = this.#distinct(texts, definitions);
      for (const request of this.#requests(distinct, definitions, planned)) {
        for (const key of request.items.flatMap(({ keys }) => keys)) planned.add(key);
        yield batchOf(request);
      }
    }
  }

  #stored(key: string): DocumentLabel | undefined {
    const { store } = this.#setting;
    const reading = store.reading(key);
    if (reading?.model) this.servedModels.add(reading.model);
    if (reading) return { state: reading.state, quote: reading.quote };
    const failure = store.failure(key);
    if (failure?.cause !== "text") return undefined;
    return { state: "unreadable", quote: "", reason: failure.reason };
  }

  #distinct(texts: readonly string[], definitions: readonly Definition[]): Map<string, Item> {
    const questions = definitions.map(({ inclusion, exclusion }) =>
      digest([this.client.judgeKey, this.prompts.blind, inclusion, exclusion]),
    );
    const items = new Map<string, Item>();
    for (const written of texts) {
      if (items.has(written)) continue;
      const text = written.toWellFormed();
      const textDigest = sha256(text);
      items.set(written, { text, keys: questions.map((one) => sha256(one + textDigest)) });
    }
    return items;
  }

  #requests(
    distinct: Map<string, Item>,
    definitions: readonly Definition[],
    planned: ReadonlySet<string> = new Set(),
  ): Request[] {
    const { store } = this.#setting;
    const isUnpaid = (key: string): boolean => !store.reading(key) && !planned.has(key);
    const suspicionOf = ({ keys }: Item): number =>
      Math.max(
        ...keys.filter(isUnpaid).map((key) => SUSPICION[store.failure(key)?.cause ?? "unknown"]),
      );
    const unpaid = [...distinct.values()]
      .filter(({ keys }) => keys.some(isUnpaid))
      // The order of the digests mixes the groups, and shows nothing of the caller's order.
      .sort((a, b) => ((a.keys[0] ?? "") < (b.keys[0] ?? "") ? -1 : 1));
    const batches = Object.values(SUSPICION).flatMap((suspicion) => {
      const some = unpaid.filter((item) => suspicionOf(item) === suspicion);
      if (suspicion > 0) return some.map((item) => [item]);
      const alike = groupBy(some, ({ keys }) => String(keys.map(isUnpaid)));
      return [...alike.values()].flatMap(batchDocuments);
    });
    return batches.map((items) => ({
      items: items.map((item) =>
        item.keys.every(isUnpaid) ? item : { ...item, keys: item.keys.filter(isUnpaid) },
      ),
      definitions: definitions.filter((_, at) => isUnpaid(items[0]?.keys[at] ?? "")),
    }));
  }
}

function isWhole(row: (DocumentLabel | undefined)[]): row is DocumentLabel[] {
  return !row.includes(undefined);
}

/** Holds the output folder while `work` labels, and keeps the labels there as they arrive. */
export function withAnnotator<T>(
  options: AnnotatorOptions,
  work: (annotator: Annotator) => Promise<T>,
): Promise<T> {
  return withClient(options, async (client) => {
    const store = await LabelStore.open(options.output, client.judgeKey, options);
    try {
      if (options.fresh) {
        // Otherwise the run that finishes this one would fill its gaps with the old labels.
        await client.forget();
        store.forget();
      }
      return await work(new Annotator(client, store, options));
    } finally {
      store.close();
    }
  });
}

/** The requests that `label` would send for these calls. It needs no key, and writes nothing. */
export async function unpaidWork(
  options: AnnotatorOptions,
  ...calls: LabelCall[]
): Promise<Work[]> {
  const client = keylessClient(options);
  const store = await LabelStore.open(options.output, client.judgeKey, options);
  const annotator = new Annotator(client, store, options);
  return Array.from(annotator.unpaid(calls), (batch) => blindWork(batch, annotator.prompts));
}

/**
 * Has a model label texts, each under every definition. The labels are kept in `output`, so a later
 * call pays only for pairs of a text and a definition that are new.
 *
 * @example
 * const definitions = [{ inclusion: "The author reports a late fee.", exclusion: "" }];
 * const { labels } = await labelDocuments({ texts, definitions, output: "labels", judge: {} });
 * labels[0][0]; // { state: "positive", quote: "Then a late fee appeared." }
 */
export function labelDocuments(
  options: AnnotatorOptions & { texts: readonly string[]; definitions: readonly Definition[] },
): Promise<{ labels: DocumentLabel[][]; usage: Usage }> {
  return withAnnotator(options, async (annotator) => ({
    labels: await annotator.label(options.texts, options.definitions),
    usage: annotator.client.usage(),
  }));
}
