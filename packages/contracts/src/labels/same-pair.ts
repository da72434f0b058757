import { type Criterion, type Example, type Label, pairIn, swapChoice } from "../model/index.js";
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
  { labels }: Pick<Criterion, "labels">,
  example: Example,
): number | undefined {
  const index = indexes.get(labels) ?? indexOf(labels);
  indexes.set(labels, index);
  const { key, turn } = unordered(example);
  const choice = index.get(key);
  return choice === undefined ? undefined : turn(choice);
}

/** Where one pair was drawn from several cases, its last label stands. */
function indexOf(labels: readonly Label[]): Map<string, number> {
  const entries = labels.flatMap(({ example, expectedLevel }) =>
    spellingsOf(example.input).map((input): [string, number] => {
      const { key, turn } = unordered(example, input);
      return [key, turn(expectedLevel)];
    }),
  );
  return new Map(entries);
}
