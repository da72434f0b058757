import { groupBy } from "@plumbline/helpers";
import type { Problem } from "@plumbline/io";
import { CHOICE_NAMES, Choice, type Criterion, type Label } from "../model/index.js";
import { exampleKey } from "./same-example.js";
import { unordered } from "./same-pair.js";

/** `afterJudge`: it was given after seeing the judge's answer. */
export type WrittenLabel = { label: Label; place: Omit<Problem, "message">; afterJudge?: boolean };

export type CriterionLabels = Pick<Criterion, "labels" | "uncountedLabels">;

/** What makes labels the same, and the words for two that differ, of which `earlier` is at `where`. */
type Sameness = {
  /** `turn` takes a level to the form that all labels of the example share, or back. */
  read(label: Label): { key: string; turn(level: number): number };
  contradiction(label: Label, earlier: Label, where: string): string;
};

/**
 * Each example once, in the order given; two levels for one example are a problem. Outputs drawn
 * from different cases all stay even where their text is the same, since each is a draw of its own.
 */
export function distinctLabels(
  criterion: Pick<Criterion, "evidence">,
  all: readonly WrittenLabel[],
  problems: Problem[],
): CriterionLabels {
  return distinctAndCorrected(all, problems, {
    read: (label) => ({ key: exampleKey(criterion, label.example), turn: (level) => level }),
    contradiction: (label, earlier, where) =>
      `gives level ${label.expectedLevel} to the example that ${where} gives level ${earlier.expectedLevel}`,
  });
}

/** As `distinctLabels`, where a pair in the other order is the same pair. */
export function distinctPairs(all: readonly WrittenLabel[], problems: Problem[]): CriterionLabels {
  return distinctAndCorrected(all, problems, {
    read: ({ example }) => unordered(example),
    contradiction(label, earlier, where) {
      const [now, then] = [label, earlier].map(({ example }) =>
        unordered(example).turn(Choice.first),
      );
      const order = now === then ? "" : ", which has them in the other order,";
      return `says ${CHOICE_NAMES[label.expectedLevel]} of the two answers of which ${where}${order} says ${CHOICE_NAMES[earlier.expectedLevel]}`;
    },
  });
}

/**
 * The last correction of a label stands beside its blind level, and with no blind level measures
 * nothing. One that names a case is of that case alone.
 */
function distinctAndCorrected(
  all: readonly WrittenLabel[],
  problems: Problem[],
  sameness: Sameness,
): CriterionLabels {
  const { read } = sameness;
  const blind = distinct(
    all.filter(({ afterJudge }) => !afterJudge),
    problems,
    sameness,
  );
  const corrections = groupBy(
    all.filter(({ afterJudge }) => afterJudge).map(({ label }) => label),
    (label) => read(label).key,
  );
  if (corrections.size === 0) return { labels: blind };
  const caseOf = ({ drawnFrom }: Label): string | undefined => drawnFrom?.caseId;
  const isOf = (label: Label, correction: Label): boolean =>
    [label, correction].some((one) => !one.drawnFrom) || caseOf(label) === caseOf(correction);
  const unmatched = new Set([...corrections.values()].flat());
  const labels = blind.map((label) => {
    const { key, turn } = read(label);
    const own = corrections.get(key)?.filter((one) => isOf(label, one)) ?? [];
    for (const one of own) unmatched.delete(one);
    const last = own.at(-1);
    const correctedLevel = last && turn(read(last).turn(last.expectedLevel));
    return !last || correctedLevel === label.expectedLevel ? label : { ...label, correctedLevel };
  });
  const lone = new Map([...unmatched].map((one) => [`${caseOf(one)} ${read(one).key}`, one]));
  const uncountedLabels = [...lone.values()].map(
    (one): Label => ({ ...one, uncounted: "after-judge" }),
  );
  return { labels, ...(unmatched.size > 0 && { uncountedLabels }) };
}

function distinct(
  all: readonly WrittenLabel[],
  problems: Problem[],
  { read, contradiction }: Sameness,
): Label[] {
  const kept: WrittenLabel[] = [];
  /** For each example, where its labels stand in `kept`, by the case that they were drawn from. */
  const positions = new Map<string, Map<string | undefined, number>>();
  for (const written of all) {
    const { drawnFrom } = written.label;
    const { key, turn } = read(written.label);
    const byCase = positions.get(key) ?? new Map<string | undefined, number>();
    positions.set(key, byCase);
    const [first] = byCase.values();
    const twin = drawnFrom ? (byCase.get(drawnFrom.caseId) ?? byCase.get(undefined)) : first;
    const position = twin ?? kept.length;
    const earlier = kept[position];
    const level = turn(written.label.expectedLevel);
    if (earlier && read(earlier.label).turn(earlier.label.expectedLevel) !== level) {
      const where = earlier.place.place ?? `line ${earlier.place.line}`;
      const message = `${contradiction(written.label, earlier.label, where)}; keep the one that is right`;
      problems.push({ ...written.place, message });
    } else if (!earlier || drawnFrom) {
      // A drawn label takes its twin's place, so that the latest sample stays whole.
      kept[position] = written;
      byCase.delete(undefined);
      byCase.set(drawnFrom?.caseId, position);
    }
  }
  return kept.map(({ label }) => label);
}
