import { type JsonObject, nameOfExpectation, sharedDescription } from "@plumbline/contracts";
import { formatList, plural } from "@plumbline/display";
import { count, groupBy } from "@plumbline/helpers";
import type { ScoredRun } from "../score-run.js";
import { targetDifferences } from "../store/differences.js";
import type { CaseResults, Incomparable } from "./case-results.js";
import type { Naming } from "./expectation-names.js";
import type { CasePair } from "./restate.js";

/** What the notes call the two runs. Neither need be the accepted baseline. */
export type RunNames = { earlier: string; later: string };

export const AGAINST_BASELINE: RunNames = { earlier: "the baseline", later: "the run" };

export const causesOf = ({ earlier }: RunNames): Record<Incomparable["why"], string> => ({
  input: "the input changed",
  check: "the check and the answer both changed",
  columns: "the answer changed, and so did a column of the case that the function may read",
  redacted: `${earlier}'s answer is stored without a secret or path that the check would read`,
  rubric: "the rubric and the answer both changed",
  judge: "the judge and the answer both changed",
  label: "the judge gave no level for an answer, and labels do not decide both runs' answers",
  new: `it is new, and did not judge ${earlier}'s answers`,
});

/** What else differs between the runs, and so may explain a change or hide one. */
export function runNotes(
  baseline: ScoredRun,
  run: ScoredRun,
  shared: number,
  { earlier, later }: RunNames,
): string[] {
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
      `${earlier} was graded with another prompt for the judge, as after an upgrade of tea-evaluate, so a rubric is compared only where the answer is the same${earlier === AGAINST_BASELINE.earlier ? "; accept a new baseline" : ""}`,
    modelsBefore !== modelsAfter &&
      `the models served changed from ${modelsBefore || "none"} to ${modelsAfter || "none"}`,
    Boolean(lost) && `${later} lacks ${lost} of ${earlier}'s cases`,
    Boolean(gained) && `${earlier} lacks ${gained} of ${later}'s cases`,
    removed.length > 0 && `only ${earlier} has ${formatList(removed, 5)}`,
    added.length > 0 && `only ${later} has ${formatList(added, 5)}`,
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
  names: RunNames,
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
    return `${names.earlier}'s ${nameOfAll(id, all)} was edited or removed in ${plural(all.length, "case")}${loss}`;
  });
  const causes = causesOf(names);
  // Another input sets aside every expectation of its case, so it is said once.
  const isEdited = ({ why }: Incomparable): boolean => why === "input";
  const edited = results.filter(({ incomparable }) => incomparable.some(isEdited)).length;
  const inputs = `${plural(edited, "case")} ${edited === 1 ? "is" : "are"} not compared: ${causes.input}`;
  const left = results.flatMap(({ incomparable }) => incomparable.filter((one) => !isEdited(one)));
  const gaps = [...groupBy(left, ({ id }) => id)].flatMap(([id, all]) =>
    [...groupBy(all, ({ why }) => why)].map(
      ([why, some]) =>
        `${nameOfAll(id, some)} is not compared in ${plural(some.length, "case")}: ${causes[why]}`,
    ),
  );
  return [...edits, ...(edited > 0 ? [inputs] : []), ...gaps, ...labelNotes(results, names)];
}

/** Where labels make the compared results differ from those that the runs stored. */
function labelNotes(results: readonly CaseResults[], { earlier }: RunNames): string[] {
  const all = results.flatMap(({ expectations }) => expectations);
  return [...groupBy(all, ({ id }) => id)].flatMap(([id, some]) => {
    const aside = some.flatMap(({ labelsAside }) => labelsAside ?? []);
    const denied = count(aside, ({ denyChange }) => denyChange);
    const relabelled = count(some, ({ isRelabelled }) => isRelabelled === true);
    const unlisted =
      denied > 0
        ? `. In ${denied} of them the labels deny the change that the judge saw, which counts only in the rate`
        : "";
    return [
      aside.length > 0 &&
        `${nameOfAll(id, some)} is compared by the judge's own levels in ${plural(aside.length, "case")} where labels overrule it, since the two runs' answers are not labelled alike${unlisted}`,
      relabelled > 0 &&
        `newer labels change ${earlier}'s result for ${nameOfAll(id, some)} in ${plural(relabelled, "case")}, so its pass rate here may differ from the one it stored`,
    ].filter((note) => note !== false);
  });
}

function nameOfAll(id: string, all: readonly { about: string }[]): string {
  return nameOfExpectation({ id, description: sharedDescription(all.map(({ about }) => about)) });
}
