import type { Problem } from "@plumbline/io";
import type { Criterion, Label } from "../model/index.js";
import { exampleKey } from "./same-example.js";

export type WrittenLabel = { label: Label; place: Omit<Problem, "message"> };

/**
 * Each example once, in the order given; two levels for one example are a problem. Outputs drawn
 * from different cases all stay even where their text is the same, since each is a draw of its own.
 */
export function distinctLabels(
  criterion: Pick<Criterion, "evidence">,
  all: readonly WrittenLabel[],
  problems: Problem[],
): Label[] {
  const kept: WrittenLabel[] = [];
  /** For each example, where its labels stand in `kept`, by the case that they were drawn from. */
  const positions = new Map<string, Map<string | undefined, number>>();
  for (const written of all) {
    const { example, expectedLevel, drawnFrom } = written.label;
    const key = exampleKey(criterion, example);
    const byCase = positions.get(key) ?? new Map<string | undefined, number>();
    positions.set(key, byCase);
    const [first] = byCase.values();
    const twin = drawnFrom ? (byCase.get(drawnFrom.caseId) ?? byCase.get(undefined)) : first;
    const position = twin ?? kept.length;
    const earlier = kept[position];
    if (earlier && earlier.label.expectedLevel !== expectedLevel) {
      problems.push(contradiction(written, earlier));
    } else if (!earlier || drawnFrom) {
      // A drawn label takes its twin's place, so that the latest sample stays whole.
      kept[position] = written;
      byCase.delete(undefined);
      byCase.set(drawnFrom?.caseId, position);
    }
  }
  return kept.map(({ label }) => label);
}

function contradiction({ label, place }: WrittenLabel, earlier: WrittenLabel): Problem {
  const where = earlier.place.place ?? `line ${earlier.place.line}`;
  const message = `gives level ${label.expectedLevel} to the example that ${where} gives level ${earlier.label.expectedLevel}; keep the one that is right`;
  return { ...place, message };
}
