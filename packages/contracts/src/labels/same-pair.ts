import {
  allLabels,
  type Criterion,
  type Example,
  finalLevel,
  type Label,
  pairIn,
  swapChoice,
} from "../model/index.js";
import { comparable, spellingsOf } from "./same-example.js";

/** A pair in the one order that both of its orders share. `turn` takes a choice there, or back. */
type Unordered = { key: string; turn(choice: number): number };

export function unordered(example: Example, input: string = comparable(example.input)): Unordered {
  const pair = pairIn(example);
  const [first, second] = [comparable(pair.first), comparable(pair.second)];
  const isSwapped = second < first;
  const answers = isSwapped ? [second, first] : [first, second];
  return {
    key: JSON.stringify([input, comparable(example.reference), ...answers]),
    turn: (choice) => (isSwapped ? swapChoice(choice) : choice),
  };
}

const indexes = new WeakMap<readonly Label[], Map<string, number>>();

/** The choice that a label gives this very pair, in either order, as it reads for this order. */
export function labelledChoice(
  criterion: Pick<Criterion, "labels" | "uncountedLabels">,
  example: Example,
): number | undefined {
  const index = indexes.get(criterion.labels) ?? indexOf(allLabels(criterion));
  indexes.set(criterion.labels, index);
  const { key, turn } = unordered(example);
  const choice = index.get(key);
  return choice === undefined ? undefined : turn(choice);
}

/** Where one pair was drawn from several cases, its last label stands. */
function indexOf(labels: readonly Label[]): Map<string, number> {
  const entries = labels.flatMap((label) =>
    spellingsOf(label.example.input).map((input): [string, number] => {
      const { key, turn } = unordered(label.example, input);
      return [key, turn(finalLevel(label))];
    }),
  );
  return new Map(entries);
}
