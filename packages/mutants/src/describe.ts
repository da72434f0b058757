import type { Mutant } from "./mutants.js";

/** The whole lines that a mutant changes in `text`, before and after. */
export function diffOf({ edit }: Mutant, text: string): { removed: string[]; added: string[] } {
  const start = text.slice(0, edit.start).lastIndexOf("\n") + 1;
  const takesLineEnd = edit.start === start && text[edit.end - 1] === "\n";
  const end = takesLineEnd ? edit.end : text.indexOf("\n", edit.end) + 1 || text.length;
  const linesIn = (part: string): string[] => (part === "" ? [] : part.trimEnd().split(/\r?\n/));
  const before = linesIn(text.slice(start, end));
  const after = linesIn(
    text.slice(start, edit.start) + edit.replacement + text.slice(edit.end, end),
  );
  return {
    removed: before.filter((line) => !after.includes(line)),
    added: after.filter((line) => !before.includes(line)),
  };
}

/** The lines of a `defects` list for `evaluation.yaml`. JSON's quoting is valid YAML. */
export function formatDefects(mutants: readonly Mutant[]): string[] {
  const entries = mutants.flatMap(({ id, mutation: { file, find, replace } }) => [
    `  - id: ${id}`,
    ...Object.entries({ file, find, replace }).map(
      ([key, text]) => `    ${key}: ${JSON.stringify(text)}`,
    ),
  ]);
  return entries.length > 0 ? ["defects:", ...entries] : [];
}
