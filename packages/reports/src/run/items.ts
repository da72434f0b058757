import { type Evaluation, withCases } from "@plumbline/contracts";
import {
  bullets,
  type Content,
  excerpt,
  facts,
  formatCount,
  html,
  plural,
  type Row,
  rowList,
  type Section,
  sideBySide,
  textBlock,
} from "@plumbline/display";
import { type CaseScore, describeRounds } from "@plumbline/eval-quality";
import type { Run } from "@plumbline/runs";
import type { Figure } from "../parts/outline.js";
import { quoter } from "../parts/quote.js";
import { type Table, worstFirst } from "../parts/table.js";
import { formatShare, present } from "../parts/words.js";
import {
  countPassed,
  describeFailure,
  type Item,
  labelOfCase,
  nameOfTrial,
  passes,
  type RunSummary,
  STATES,
} from "./summary.js";
import { marksOf, TrialDetails } from "./trial/details.js";

/** A missed defect runs every case, and nearly all of them have nothing to show. */
const MOST_CASES_OF_DEFECT = 10;
const MOST_IN_ORDER = 20;
/** Each row of the page reads its transcripts. */
const MOST_ROWS = 10_000;

const DEFECTS = {
  title: "Planted defects",
  note: "Each breaks the target on purpose. One that is missed is a blind spot of the evaluation.",
};
const HELD_OUT = html`<p class="muted">It is held out, so only its outcome shows.</p>`;

export function itemFigures(summary: RunSummary): Figure[] {
  const { run, verdict, cases, terms, defects, minimum } = summary;
  if (!verdict) return [];
  const share = (items: Item[]): string => formatShare({ k: countPassed(items), n: items.length });
  const target: Figure = {
    label: `${terms.title} passed`,
    value: share(cases),
    detail: present(`${plural(run.evaluation.trials, "trial")} each`, minimum).join("; "),
    tone: summary.targetPasses ? "good" : "bad",
  };
  const missed = defects.length - countPassed(defects);
  const caught: Figure =
    defects.length === 0
      ? { label: "Defects caught", value: "n/a", detail: "none was planted to prove the checks" }
      : {
          label: "Defects caught",
          value: share(defects),
          detail: missed > 0 ? `${formatCount(missed)} not caught` : "the checks can fail",
          tone: missed > 0 ? "warn" : "good",
        };
  return cases.length > 0 ? [target, caught] : [caught];
}

/** The defects, and a contract's clean controls. Cases are too many to list, and are counted. */
export function itemTable({ cases, terms, defects }: RunSummary): Table {
  const items = [...cases, ...defects].filter(({ isCase }) => !isCase);
  const shown = items.length > MOST_IN_ORDER ? worstFirst(items, ({ tone }) => tone) : items;
  const rows = shown.map((item) => [item.id, item, excerpt(aboutOf(item), 110)]);
  return { title: terms.listed, columns: [terms.listed, "Result", "About"], rows };
}

/** The cases and the planted defects, each with its trials. */
export function itemSections({ run, cases, terms, defects }: RunSummary): (Section | false)[] {
  const details = new TrialDetails(run, Math.min(1, MOST_ROWS / cases.length));
  const note = "Failures come first. Each square is a trial; open a row for what happened.";
  return [
    sectionOf({ title: terms.title, note }, cases, run, details),
    sectionOf(DEFECTS, defects, run, details),
  ];
}

/** The planted defects alone. */
export function defectSection({ run, cases, defects }: RunSummary): Section | false {
  const share = Math.min(1, (MOST_CASES_OF_DEFECT * defects.length) / cases.length);
  return sectionOf(DEFECTS, defects, run, new TrialDetails(run, share));
}

/** One item's trials, with a whole page's room. Give it the run less what is held out. */
export function transcriptOf(run: Run, item: Item): Content {
  if (item.heldOut) return HELD_OUT;
  const ids = new Set(item.cases.map(({ caseId }) => caseId));
  const evaluation = withCases(run.evaluation, ({ id }) => ids.has(id));
  const results = run.results.filter(({ caseId }) => ids.has(caseId));
  const details = new TrialDetails({ ...run, evaluation, results }, 1);
  return rowsOf(item, run, details).map((row) => row.details);
}

function sectionOf(
  { title, note }: Omit<Section, "body">,
  items: Item[],
  run: Run,
  details: TrialDetails,
): Section | false {
  const shown = worstFirst(items, ({ tone }) => tone).slice(0, MOST_ROWS);
  const rows = shown.flatMap((item) => rowsOf(item, run, details));
  const body = [leftOut(shown.length, items.length), rowList(title.toLowerCase(), rows)];
  return rows.length > 0 && { title, note, body };
}

function rowsOf(item: Item, { evaluation }: Run, details: TrialDetails): Row[] {
  return item.isCase
    ? item.cases.map((one) => caseRow(item, one, details))
    : [itemRow(item, evaluation, details)];
}

export function openTrialsSection({ openTrials, evaluation }: Run): Section | undefined {
  if (openTrials.length === 0) return undefined;
  const quote = quoter(openTrials.length, "trials.jsonl");
  const rows = openTrials.map(({ caseId, problem, ...trial }) => ({
    tone: "warn" as const,
    status: "not run",
    title: caseId,
    preview: excerpt(problem, 140),
    aside: nameOfTrial(trial, evaluation),
    details: quote(problem),
  }));
  return {
    title: "Trials that could not run",
    note: "They count neither for the target nor against it. Resuming tries them again.",
    body: rowList("trials", rows),
  };
}

function aboutOf({ about, heldOut, kind }: Item): string {
  return heldOut && kind ? `held out (${kind.class})` : about;
}

function caseRow({ source }: Item, score: CaseScore, details: TrialDetails): Row {
  const failure = score.trials.find(({ failures }) => failures.length > 0)?.failures[0];
  // A case that fails without the defect too, or only now and then, does not catch it.
  const uncaught = { ...STATES["no-effect"], ...(failure && { status: "not a catch" }) };
  return {
    ...(score.state === "missed" ? uncaught : labelOfCase(score)),
    title: score.caseId,
    preview: failure ? describeFailure(failure, 70) : details.preview(source, score),
    aside: marksOf(score),
    details: [confirmationOf(score), details.of(source, score)],
  };
}

function itemRow(item: Item, evaluation: Evaluation, details: TrialDetails): Row {
  const { id, tone, status, about, kind, reasons, cases, source } = item;
  const head = { tone, status, title: id, preview: excerpt(aboutOf(item), 200) };
  if (item.heldOut) return { ...head, details: HELD_OUT };
  const shown = catchesFirst(cases).slice(0, MOST_CASES_OF_DEFECT);
  const [first] = shown;
  const trials =
    evaluation.cases.length === 1
      ? cases.map((one) => [confirmationOf(one), details.of(source, one)])
      : rowList(
          "cases",
          shown.map((one) => caseRow(item, one, details)),
        );
  return {
    ...head,
    aside: first && marksOf(first),
    details: [
      facts([
        ["About", about.length > 60 && about],
        ["Class", kind && `${kind.class}, ${kind.severity}`],
        ["Why", reasons.length > 0 && (reasons.length > 1 ? bullets(reasons) : reasons[0])],
      ]),
      mutationOf(item, evaluation),
      trials,
      leftOut(shown.length, cases.length),
    ],
  };
}

function leftOut(shown: number, all: number): Content {
  const share = formatShare({ k: shown, n: all });
  return (
    shown < all &&
    html`<p class="muted">${share} cases are shown. The rest are in trials.jsonl.</p>`
  );
}

function confirmationOf({ suspects }: CaseScore): Content {
  return !!suspects?.length && facts([["Tried again", bullets(suspects.map(describeRounds))]]);
}

function catchesFirst(cases: CaseScore[]): CaseScore[] {
  const weight = (one: CaseScore): number => 2 * Number(passes(one)) + Number(one.failed > 0);
  return cases.toSorted((a, b) => weight(b) - weight(a));
}

function mutationOf({ source: { armId } }: Item, { arms }: Evaluation): Content {
  const source = arms.find(({ id }) => id === armId)?.source;
  if (source?.kind !== "mutation") return undefined;
  const { file, find, replace } = source.mutation;
  return sideBySide([
    [`In ${file}`, textBlock(find)],
    ["Becomes", textBlock(replace)],
  ]);
}
