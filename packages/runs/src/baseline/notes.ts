import { type JsonObject, nameOfExpectation, sharedDescription } from "@plumbline/contracts";
import { formatList, plural } from "@plumbline/display";
import { groupBy } from "@plumbline/helpers";
import type { ScoredRun } from "../score-run.js";
import { targetDifferences } from "../store/differences.js";
import type { CaseResults, Incomparable } from "./case-results.js";
import type { Naming } from "./expectation-names.js";
import type { CasePair } from "./restate.js";

export const CAUSES: Record<Incomparable["why"], string> = {
  input: "the input changed",
  check: "the check and the answer both changed",
  columns: "the answer changed, and so did a column of the case that the function may read",
  redacted: "the baseline's answer is stored without a secret or path that the check would read",
  rubric: "the rubric and the answer both changed",
  judge: "the judge and the answer both changed",
  new: "it is new, and did not judge the baseline's answers",
};

/** What else differs between the runs, and so may explain a change or hide one. */
export function runNotes(baseline: ScoredRun, run: ScoredRun, shared: number): string[] {
  const [before, after] = [baseline.manifest, run.manifest];
  const [modelsBefore, modelsAfter] = [before, after].map(({ servedModels }) =>
    servedModels.toSorted().join(", "),
  );
  const settings = targetDifferences({ target: before.target }, { target: after.target });
  const idsIn = ({ score }: ScoredRun): string[] =>
    [...score.unchanged, ...score.defects].map(({ id }) => id);
  const onlyIn = (one: ScoredRun, other: ScoredRun): string[] =>
    idsIn(one).filter((id) => !idsIn(other).includes(id));
  const [removed, added] = [onlyIn(baseline, run), onlyIn(run, baseline)];
  const [lost, gained] = [baseline, run].map(({ evaluation }) => evaluation.cases.length - shared);
  return [
    settings.length > 0 && `the runs differ in ${settings.join(" and ")}`,
    hasOtherPrompt(before.evaluator, after.evaluator) &&
      "the baseline was graded with another prompt for the judge, as after an upgrade of tea-evaluate, so a rubric is compared only where the answer is the same; accept a new baseline",
    modelsBefore !== modelsAfter &&
      `the models served changed from ${modelsBefore || "none"} to ${modelsAfter || "none"}`,
    Boolean(lost) && `the run lacks ${lost} of the baseline's cases`,
    Boolean(gained) && `the baseline lacks ${gained} of the run's cases`,
    removed.length > 0 && `only the baseline has ${formatList(removed, 5)}`,
    added.length > 0 && `only the run has ${formatList(added, 5)}`,
  ].filter((note) => note !== false);
}

/** Only the built-in judge's prompt is the same for every evaluation. */
function hasOtherPrompt(before: JsonObject, after: JsonObject): boolean {
  return (
    Boolean(before.judge && after.judge && before.promptDigest && after.promptDigest) &&
    before.promptDigest !== after.promptDigest
  );
}

/** What was edited in the expectations, and what could therefore not be compared. */
export function expectationNotes(
  pairs: readonly CasePair[],
  results: readonly CaseResults[],
  nameOf: Naming,
): string[] {
  const dropped = pairs.flatMap((pair) =>
    pair
      .dropped()
      .filter(({ id }) => !pair.old.run.rules.differingDefaults.includes(id))
      .map((earlier) => ({
        ...nameOf(earlier),
        isLost:
          pair.old.trials.every(({ failed }) => !failed.includes(earlier.id)) &&
          pair.failsNow(earlier),
      })),
  );
  const edits = [...groupBy(dropped, ({ id }) => id)].map(([id, all]) => {
    const lost = all.filter(({ isLost }) => isLost).length;
    const loss = lost > 0 ? `; ${plural(lost, "case")} that passed it would now fail it` : "";
    return `the baseline's ${nameOfAll(id, all)} was edited or removed in ${plural(all.length, "case")}${loss}`;
  });
  const left = results.flatMap(({ incomparable }) => incomparable);
  const gaps = [...groupBy(left, ({ id }) => id)].flatMap(([id, all]) =>
    [...groupBy(all, ({ why }) => why)].map(
      ([why, some]) =>
        `${nameOfAll(id, some)} is not compared in ${plural(some.length, "case")}: ${CAUSES[why]}`,
    ),
  );
  return [...edits, ...gaps];
}

function nameOfAll(id: string, all: readonly { about: string }[]): string {
  return nameOfExpectation({ id, description: sharedDescription(all.map(({ about }) => about)) });
}
