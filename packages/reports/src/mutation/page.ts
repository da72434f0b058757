import {
  annotatedSource,
  badge,
  type Content,
  callout,
  coverageBar,
  disclosure,
  excerpt,
  formatList,
  html,
  type Section,
  sideBySide,
  textBlock,
  withDetail,
} from "@plumbline/display";
import { diffOf, formatDefects } from "@plumbline/mutants";
import type { MutantResult, MutationReport } from "@plumbline/runs";

const LABELS = {
  killed: { tone: "good", label: "killed" },
  survived: { tone: "bad", label: "survived" },
  "not-run": { tone: "warn", label: "not run" },
} as const;

/** Each file with its mutants, and the survivors as `defects` to paste. */
export function mutationSections(
  { files, mutants }: MutationReport,
  survivors: MutantResult[],
): Section[] {
  const sections = files.map(({ file, text }) => {
    const own = mutants.filter((mutant) => mutant.file === file);
    return fileSection(file, text, own);
  });
  const defects = {
    title: "Keep them caught",
    note: "Once a case kills a survivor, plant it in evaluation.yaml, and every run proves that it still does.",
    body: textBlock(formatDefects(survivors).join("\n")),
  };
  return survivors.length > 0 ? [...sections, defects] : sections;
}

export function describeChance({ sometimesFailing }: MutantResult): string | undefined {
  if (sometimesFailing.length === 0) return undefined;
  return `${formatList(sometimesFailing, 8)} failed with it, but that may be chance`;
}

function fileSection(file: string, text: string, mutants: MutantResult[]): Section {
  const shares = Object.entries(LABELS).map(([status, label]) => ({
    ...label,
    count: mutants.filter((mutant) => mutant.status === status).length,
  }));
  const remarks = mutants.map((mutant) => ({ line: mutant.line, content: remarkOn(mutant, text) }));
  return {
    title: file,
    note: "Each mutant stands under the line that it changes. A survivor is a change that no case noticed.",
    body: [coverageBar(shares), annotatedSource(text, remarks)],
  };
}

function remarkOn(mutant: MutantResult, text: string): Content {
  const { status, killedBy, problem } = mutant;
  const chance = describeChance(mutant);
  const { tone, label } = LABELS[status];
  const { removed, added } = diffOf(mutant, text);
  const title = html`${badge(tone, label)} ${describeEdit(mutant, text)} ${killedBy && html`<span class="muted">noticed by ${killedBy}</span>`}`;
  return disclosure(title, [
    sideBySide([
      ["As written", textBlock(removed.join("\n"))],
      ["Mutated", textBlock(added.join("\n"))],
    ]),
    problem && callout("warn", withDetail(problem)),
    chance && callout("warn", chance),
  ]);
}

function describeEdit(mutant: MutantResult, text: string): string {
  const { start, end, replacement } = mutant.edit;
  const cut = text.slice(start, end);
  if (mutant.operator === "drop" || replacement === "") return `without “${excerpt(cut, 50)}”`;
  if (cut === "") return `with “${excerpt(replacement, 50)}” added`;
  // An edit may end inside a word, to change its first letter's case.
  const rest = /\p{L}$/u.test(cut) ? (/^\p{L}*/u.exec(text.slice(end))?.[0] ?? "") : "";
  return `“${excerpt(cut + rest, 50)}” → “${excerpt(replacement + rest, 50)}”`;
}
