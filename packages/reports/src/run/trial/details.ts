import {
  type Case,
  CLEAN_ARM_ID,
  chatOf,
  countsFor,
  isConversation,
  isJsonObject,
  readableText,
  type Step,
  type TrialRecord,
} from "@plumbline/contracts";
import {
  badge,
  type Content,
  disclosure,
  excerpt,
  facts,
  type Html,
  html,
  trialMarks,
} from "@plumbline/display";
import type { CaseScore, TrialScore } from "@plumbline/eval-quality";
import { groupBy, sumBy } from "@plumbline/helpers";
import type { Run } from "@plumbline/runs";
import { type Quote, quoter } from "../../parts/quote.js";
import type { Entry } from "../../parts/shown.js";
import { type Item, STATES } from "../summary.js";
import { endingEntries, exchangeEntries } from "./exchange.js";
import { callColumns, failurePart } from "./failures.js";
import { judgeEntries, shownToJudge } from "./grades.js";
import { countTexts, isChatLike, remark, transcriptPart } from "./transcript.js";
import { usageOf } from "./usage.js";

type Source = Item["source"];

/** A trial as the page has it, less its time and tokens, in which alike trials still differ. */
type Drawn = {
  failed: Html;
  chat?: Html;
  entries: Entry[];
  /** The chat holds the case's input. */
  hasInput?: boolean;
  /** It has more than an input and an output, and so takes from the page's room. */
  isInFull?: boolean;
};

const FILE = "trials.jsonl";
/** Characters of markup for trials in full, which the first rows use up. Defects have their own. */
const ROOM = { cases: 6_000_000, defects: 2_000_000 };
/** A trial in full is quoted as if the page had no more than this many. */
const MOST_TO_SHARE = 1000;

export function marksOf({ trials }: CaseScore): Html {
  return trialMarks(
    trials.map(({ index, state }) => ({
      tone: STATES[state].tone,
      label: `Trial ${index}: ${STATES[state].status}`,
    })),
  );
}

/** What went in and came out of a run's trials, and what the checks and the judge made of it. */
export class TrialDetails {
  readonly #cases: Map<string, Case>;
  readonly #results: Map<string, Run["results"]>;
  readonly #quote: Quote;
  readonly #room = { ...ROOM };

  /** `share` is how much of the run will be shown. */
  constructor(
    private readonly run: Run,
    share: number,
  ) {
    const { evaluation, results, score } = run;
    this.#cases = new Map(evaluation.cases.map((one) => [one.id, one]));
    this.#results = groupBy(results, ({ caseId }) => caseId);
    // Each result of the unchanged target shows the same calls again.
    const showings = score?.unchanged.length || 1;
    const calls = sumBy(results, ({ caseId }) => this.#cases.get(caseId)?.steps.length || 1);
    this.#quote = quoter(2 * calls * showings * share, FILE);
  }

  /** A case's answer on one line, or a contract's first output. */
  preview(source: Source, { caseId, trials }: CaseScore): string {
    const steps = this.#recordOf(source, caseId, trials[0]?.index)?.transcript.steps;
    const output = steps?.at(this.run.evaluation.contract ? 0 : -1)?.output;
    return excerpt(output?.slice(0, 400) ?? "", 140);
  }

  /** Trials that came out alike are shown once. */
  of(source: Source, { caseId, trials }: CaseScore): Content {
    const theCase = this.#cases.get(caseId) ?? {
      id: caseId,
      columns: {},
      steps: [],
      expectations: [],
    };
    const section = source.armId === CLEAN_ARM_ID ? "cases" : "defects";
    const hasRoom = this.#room[section] > 0;
    const all = trials.map((trial) => {
      const record = this.#recordOf(source, caseId, trial.index);
      const steps = record?.transcript.steps ?? [];
      return { ...trial, steps, ...this.#draw(trial, theCase, record, hasRoom) };
    });
    const given = this.#given(theCase, all.length > 0 && all.every(({ hasInput }) => hasInput));
    const groups = groupBy(all, (one) =>
      all.length > 1 ? `${one.state}${one.failed}${one.chat}${facts(one.entries)}` : "",
    );

    const parts = [...groups.values()].map((alike) => {
      const [first] = alike;
      if (!first) return undefined;
      const { state, failures, failed, chat, entries, isInFull } = first;
      const lead = all.length === 1 ? given : [];
      const rest: Entry[] = [...entries, ["Took", usageOf(alike)]];
      const body = html`${failed}${chat ? [someFacts(lead), chat, someFacts(rest)] : facts([...lead, ...rest])}`;
      if (isInFull) this.#room[section] -= body.toString().length;
      if (all.length === 1) return body;
      const title = `${alike.length > 1 ? "Trials" : "Trial"} ${alike.map(({ index }) => index).join(", ")} `;
      const open = groups.size === 1 || failures.length > 0;
      return disclosure([title, badge(STATES[state].tone, STATES[state].status)], body, { open });
    });
    return [all.length !== 1 && someFacts(given), parts];
  }

  #recordOf(source: Source, caseId: string, index = 1): TrialRecord | undefined {
    const result = this.#results
      .get(caseId)
      ?.find((one) => one.index === index && countsFor(one, source));
    return result && this.run.recordOf(result);
  }

  #given({ input, reference, steps }: Case, isInChat: boolean): Entry[] {
    const turn = steps[0]?.turn;
    return [
      ["Input", input !== undefined && !isInChat && this.#quote(readableText(input))],
      ["User's goal", isInChat && turn && "goal" in turn && this.#quote(turn.goal)],
      ["Reference", reference !== undefined && this.#quote(reference)],
    ];
  }

  #draw(
    { failures }: TrialScore,
    theCase: Case,
    record: TrialRecord | undefined,
    hasRoom: boolean,
  ): Drawn {
    if (!record || !hasRoom) return briefly(failures, record, this.#quote);
    const { evaluation, results } = this.run;
    const { steps } = record.transcript;
    const quote = quoter(countTexts(steps) * Math.min(results.length, MOST_TO_SHARE), FILE);
    const failed = html`${failures.map((one) => failurePart(one, callColumns(one, theCase, steps)))}`;
    const shown = new Map(
      Object.keys(record.judgment.grades).map((id) => [
        id,
        shownToJudge(id, evaluation, theCase, record, quote),
      ]),
    );
    const notes = judgeEntries(record, this.#quote, (id) => shown.get(id));
    if (evaluation.contract || !steps.some(isChatLike)) {
      const calls = steps.flatMap((step) => exchangeEntries(step, this.#quote));
      return { failed, entries: [...calls, ...notes], isInFull: [...shown.values()].some(Boolean) };
    }
    const said = typeof theCase.input === "string" ? theCase.input : undefined;
    return {
      failed,
      chat: html`${transcriptPart(steps, theCase, said, quote)}`,
      entries: [...endingsOf(steps, quote), ...notes],
      hasInput: holdsInput(steps, theCase),
      isInFull: true,
    };
  }
}

/** For the rows past a page's room: a conversation has only its last answer. */
function briefly(
  failures: TrialScore["failures"],
  record: TrialRecord | undefined,
  quote: Quote,
): Drawn {
  const steps = record?.transcript.steps ?? [];
  const isChat = steps.some(isChatLike);
  const entries: Entry[] = [
    ...steps.slice(isChat ? -1 : 0).flatMap((step) => exchangeEntries(step, quote)),
    ["Transcript", isChat && remark(`In ${FILE}; this page is full.`)],
    ...(record ? judgeEntries(record, quote) : []),
  ];
  return { failed: html`${failures.map((one) => failurePart(one))}`, entries };
}

/** What each turn wrote to stderr, and how the last call ended. */
function endingsOf(steps: readonly Step[], quote: Quote): Entry[] {
  return steps.flatMap((step, at) =>
    endingEntries(step, quote)
      .filter(([label]) => at === steps.length - 1 || label === "stderr")
      .map(
        ([label, value]): Entry => [steps.length > 1 ? `${label}, turn ${at + 1}` : label, value],
      ),
  );
}

/** Whether the chat says all that the case's input does. An object holds further columns. */
function holdsInput(steps: readonly Step[], theCase: Case): boolean {
  const { input } = theCase;
  if (isConversation(theCase)) return !isJsonObject(input);
  // A recorded chat of several turns is its own input, up to the last of them.
  if (Array.isArray(input))
    return JSON.stringify(steps[0]?.messages?.slice(0, input.length)) === JSON.stringify(input);
  if (typeof input !== "string") return false;
  return chatOf(steps, input).some(({ role, content }) => role === "user" && content === input);
}

function someFacts(entries: Entry[]): Content {
  return entries.some(([, value]) => value) && facts(entries);
}
