import { existsSync } from "node:fs";
import { join } from "node:path";
import { allLabels, appendLabels, appendPairs, type Criterion, pairIn } from "@plumbline/contracts";
import { UsageError } from "@plumbline/runs";

/**
 * Rewriting a user's YAML could disturb it, so inline labels are copied out for them to point to.
 * A file that is there already is left as it is.
 */
export async function copyInlineLabels(
  folder: string,
  criterion: Criterion,
): Promise<{ file: string; isCopied: boolean; place: string }> {
  const { key, compares } = criterion;
  const file = `${key}.labels.csv`;
  const isCopied = !existsSync(join(folder, file));
  if (isCopied) await copyLabels(criterion, join(folder, file));
  return { file, isCopied, place: `${compares ? "preferences" : "rubrics"}.${key}` };
}

export async function requireLabelFiles(
  folder: string,
  criteria: readonly Criterion[],
): Promise<void> {
  const changes: string[] = [];
  for (const criterion of criteria.filter(({ labelFile }) => labelFile === undefined)) {
    const { file, isCopied, place } = await copyInlineLabels(folder, criterion);
    const state = isCopied ? "they have been copied there" : "check that it holds them all";
    changes.push(`under ${place}, replace the list with "labels: ${file}" (${state})`);
  }
  if (changes.length > 0)
    throw new UsageError(`labels are saved to a file, and these are inline: ${changes.join("; ")}`);
}

function copyLabels(criterion: Criterion, path: string): Promise<void> {
  const rows = allLabels(criterion).map(({ response, expectedLevel: level, example }) => {
    const { input, reference, columns } = example;
    return { row: { response, level, input, reference, columns }, pair: pairIn(example) };
  });
  return criterion.compares
    ? appendPairs(
        path,
        rows.map(({ row, pair }) => ({ ...row, ...pair })),
      )
    : appendLabels(
        path,
        rows.map(({ row }) => row),
      );
}
