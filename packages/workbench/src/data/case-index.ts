import {
  type Case,
  chatOf,
  countsFor,
  describeCall,
  readableText,
  type Step,
  sharedDescription,
} from "@plumbline/contracts";
import { countBy, groupBy } from "@plumbline/helpers";
import { type Item, itemsOf, titleOfExpectation, worstFirst } from "@plumbline/reports";
import { answerIn, isWithheld, type Run } from "@plumbline/runs";
import { columnsOf, type Grouping, groupingOf } from "./groups.js";
import { Search, type SearchRoom } from "./search.js";

export type CaseFilter = {
  /** Such as `failed`. */
  result?: string;
  /** The ID of an expectation that failed. */
  failed?: string;
  search?: string;
  /** The IDs of one group's cases. */
  among?: { has(id: string): boolean };
};

/** A value to filter by, and how many cases have it. */
export type Facet = { value: string; label: string; count: number };

/** One variant's cases, to filter, search and group. It is never given what is held out. */
export class CaseIndex {
  /** Failures first. */
  readonly items: Item[];
  readonly results: Facet[];
  readonly failed: Facet[];
  /** Those to group by. A run without a verdict has no rates, and so none. */
  readonly columns: string[];
  readonly search: Search;
  readonly #cases: Map<string, Case>;
  readonly #trials: Map<string, Run["results"]>;
  #grouping: Grouping | undefined;

  constructor(
    readonly run: Run,
    hasVerdict: boolean,
    room: SearchRoom,
  ) {
    const { cases } = itemsOf(run);
    const items = hasVerdict ? cases : cases.map((one) => soFar(one, run.evaluation.trials));
    this.items = worstFirst(items, ({ tone }) => tone);
    this.results = Array.from(
      countBy(this.items, ({ status }) => status),
      ([value, count]) => ({ value, label: value, count }),
    );
    this.failed = failedExpectations(this.items);
    this.columns = hasVerdict ? columnsOf(run.evaluation) : [];
    this.#cases = new Map(run.evaluation.cases.map((one) => [one.id, one]));
    this.#trials = groupBy(run.results, ({ caseId }) => caseId);
    this.search = new Search(this.items, (item) => this.#textOf(item), room);
  }

  find(id: string | undefined): Item | undefined {
    return this.items.find((item) => item.id === id);
  }

  async matching({ result, failed, search, among }: CaseFilter): Promise<Item[]> {
    const items = search ? await this.search.find(search) : this.items;
    return items.filter(
      (item) =>
        (result === undefined || item.status === result) &&
        (failed === undefined || namedFailures(item).some((one) => one.expectationId === failed)) &&
        (among?.has(item.id) ?? true),
    );
  }

  groupedBy(column: string): Grouping | undefined {
    if (!this.columns.includes(column)) return undefined;
    if (this.#grouping?.column !== column) this.#grouping = groupingOf(this.run, column);
    return this.#grouping;
  }

  /** A case's input, or what a contract's control is about. */
  inputOf({ id, isCase, about, heldOut }: Item): string {
    const input = isCase && !heldOut ? this.#cases.get(id)?.input : undefined;
    return input === undefined ? about : readableText(input);
  }

  /** Read from the run's folder, one trial at a time. */
  *answersOf(item: Item): Generator<string> {
    for (const steps of this.#transcriptsOf(item))
      yield steps.map((step) => answerIn([step])).join("\n");
  }

  *#transcriptsOf({ cases, source, heldOut }: Item): Generator<Step[]> {
    if (heldOut) return;
    for (const trial of cases.flatMap(({ caseId }) => this.#trials.get(caseId) ?? [])) {
      if (countsFor(trial, source)) yield this.run.recordOf(trial).transcript.steps;
    }
  }

  #textOf(item: Item): string {
    const texts = [...this.#transcriptsOf(item)].flat().flatMap(textsOf);
    return [...new Set([item.id, this.inputOf(item), ...texts])].join("\n");
  }
}

/** What a transcript shows of a step. */
function textsOf(step: Step): string[] {
  const messages = chatOf([step]);
  const calls = [step, ...messages].flatMap(({ toolCalls = [] }) => toolCalls);
  return [
    step.output ?? "",
    step.reasoning ?? "",
    ...(step.context ?? []),
    ...messages.map(({ content }) => content),
    ...calls.flatMap((call) => [
      describeCall(call),
      readableText(call.arguments),
      readableText(call.result ?? ""),
    ]),
  ];
}

/** A case that still lacks trials has not passed. */
function soFar(item: Item, trials: number): Item {
  const isOpen = item.passed && item.cases.some((one) => one.trials.length < trials);
  return isOpen ? { ...item, passed: false, tone: "warn", status: "unfinished" } : item;
}

/** The name of a held-out check is held out too. */
function namedFailures({ failures }: Item): Item["failures"] {
  return failures.filter((one) => !isWithheld(one));
}

function failedExpectations(items: readonly Item[]): Facet[] {
  const failures = items.flatMap((item) => namedFailures(item).map((one) => ({ ...one, item })));
  return Array.from(
    groupBy(failures, ({ expectationId }) => expectationId),
    ([expectationId, own]) => {
      const description = sharedDescription(own.map((one) => one.description));
      return {
        value: expectationId,
        label: titleOfExpectation({ expectationId, description }, 60),
        count: new Set(own.map(({ item }) => item)).size,
      };
    },
  ).sort((a, b) => b.count - a.count);
}
