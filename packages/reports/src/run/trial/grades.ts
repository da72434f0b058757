import {
  type Case,
  type Evaluation,
  fillCriterion,
  gradedIn,
  materialOf,
  type TrialRecord,
} from "@plumbline/contracts";
import { type Content, facts, foldedLine } from "@plumbline/display";
import { selectIn } from "@plumbline/eval-quality";
import type { Quote } from "../../parts/quote.js";
import { type Entry, shownEntries } from "../../parts/shown.js";

/** Each grade with its note, and then what `shownFor` has of its expectation. */
export function judgeEntries(
  { judgment: { grades, findings } }: TrialRecord,
  quote: Quote,
  shownFor?: (expectationId: string) => Content,
): Entry[] {
  return [
    ...Object.entries(grades).map(
      ([key, grade]): Entry => [
        `Judge on ${key}`,
        [
          quote(grade.status === "graded" ? `Level ${grade.level}. ${grade.note}` : grade.problem),
          shownFor?.(key),
        ],
      ],
    ),
    ...findings
      .filter(({ expectationId }) => expectationId === null)
      .map(({ summary }): Entry => ["Other finding", quote(summary)]),
  ];
}

/** What the judge was given for one expectation, where that is not just the case's input and answer. */
export function shownToJudge(
  expectationId: string,
  { criteria }: Evaluation,
  theCase: Case,
  { transcript }: TrialRecord,
  quote: Quote,
): Content {
  const use = theCase.expectations.find(({ id }) => id === expectationId);
  if (use?.kind !== "criterion") return undefined;
  const criterion = criteria.find(({ key }) => key === use.criterionKey);
  const isPlain = !criterion?.columns && !use.evidence && !theCase.steps[0]?.turn;
  if (!criterion || isPlain) return undefined;
  const { evidence, lacks, ...shown } = gradedIn(
    criterion,
    use,
    theCase,
    selectIn(theCase, transcript),
  );
  // The judge was not asked.
  if (lacks || evidence === undefined) return undefined;
  const material = materialOf(criterion, shown);
  const { question } = fillCriterion(criterion, shown);
  const entries = shownEntries({ ...shown, question, material, response: evidence }, quote);
  const names = entries.filter(([, value]) => value).map(([name]) => name);
  return foldedLine("Shown to the judge", names.join(", "), facts(entries));
}
