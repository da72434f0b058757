import {
  annotatedSource,
  badge,
  type Content,
  callout,
  coverageBar,
  disclosure,
  excerpt,
  formatCount,
  html,
  type JunitCase,
  plural,
  type Section,
  sideBySide,
  textBlock,
} from "@plumbline/display";
import { diffOf, formatDefects } from "@plumbline/mutants";
import type { MutantResult, MutationRun } from "@plumbline/runs";
import { leftOutNotes } from "../views/left-out.js";
import { aboutSection, costFigures, detailsOf, titleOf } from "./about.js";
import { type Figure, type Headline, type Report, writeReports } from "./files.js";

type Mutations = NonNullable<MutationRun["report"]>;

const LABELS = {
  killed: { tone: "good", label: "killed" },
  survived: { tone: "bad", label: "survived" },
  "not-run": { tone: "warn", label: "not run" },
} as const;

/** Writes the reports of a mutation run, however it ended, and gives the page's path. */
export function reportMutation(
  run: MutationRun,
  headline: Headline,
  exitCode: number,
): Promise<string> {
  const { directory, manifest, report } = run;
  const findings = report && findingsOf(report);
  return writeReports(directory, {
    command: "mutate",
    title: report?.files.map(({ file }) => file).join(", ") ?? titleOf(directory),
    details: detailsOf(manifest),
    exitCode,
    headline,
    ...findings,
    figures: [...(findings?.figures ?? []), ...costFigures(run)],
    sections: [...(findings?.sections ?? []), aboutSection(run)],
  });
}

function findingsOf(report: Mutations): Partial<Report> {
  const { files, mutants } = report;
  const survivors = mutants.filter(({ status }) => status === "survived");
  const leftOut = leftOutNotes(report, (names) => excerpt(names.join(", "), 1000));
  return {
    figures: figuresOf(report, survivors),
    remarks: leftOut.map((note) => callout("warn", note)),
    sections: [
      ...files.map(({ file, text }) =>
        fileSection(
          file,
          text,
          mutants.filter((mutant) => mutant.file === file),
        ),
      ),
      survivors.length > 0 && {
        title: "Keep them caught",
        note: "Once a case kills a survivor, plant it in evaluation.yaml, and every run proves that it still does.",
        body: textBlock(formatDefects(survivors).join("\n")),
      },
    ],
    suites: [{ name: "mutants", cases: mutants.map(testOf) }],
    tables: [
      {
        title: "Survivors",
        columns: ["Place", "Text", "Becomes"],
        rows: survivors.map(({ file, line, mutation: { find, replace } }) => [
          `${file}:${line}`,
          find,
          replace.trim() || "(removed)",
        ]),
      },
    ],
  };
}

function figuresOf({ score, mutants, generated }: Mutations, survivors: MutantResult[]): Figure[] {
  const lines = new Set(survivors.map(({ file, line }) => `${file}:${line}`));
  return [
    { label: "Killed", value: formatCount(score.k), detail: "noticed by some case" },
    {
      label: "Survivors",
      value: formatCount(survivors.length),
      detail: `on ${plural(lines.size, "line")}`,
      tone: survivors.length > 0 ? "bad" : "good",
    },
    {
      label: "Mutants tried",
      value: `${formatCount(score.n)} of ${formatCount(generated)}`,
      detail: `${formatCount(mutants.length - score.n)} could not run`,
    },
  ];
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
  const { status, killedBy, problem, sometimesFailing } = mutant;
  const { tone, label } = LABELS[status];
  const { removed, added } = diffOf(mutant, text);
  const title = html`${badge(tone, label)} ${describeEdit(mutant, text)} ${killedBy && html`<span class="muted">noticed by ${killedBy}</span>`}`;
  return disclosure(title, [
    sideBySide([
      ["As written", textBlock(removed.join("\n"))],
      ["Mutated", textBlock(added.join("\n"))],
    ]),
    problem && callout("warn", excerpt(problem, 1000)),
    sometimesFailing.length > 0 &&
      callout(
        "warn",
        `Failed with it, but that may be chance: ${excerpt(sometimesFailing.join(", "), 500)}`,
      ),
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

function testOf({ id, file, line, status, problem = "", mutation }: MutantResult): JunitCase {
  const name = `${file}:${line} ${id}`;
  if (status === "killed") return { name };
  const details = `- ${mutation.find}\n+ ${mutation.replace}`;
  return status === "survived"
    ? { name, problem: { kind: "failure", message: "no case noticed this change", details } }
    : { name, problem: { kind: "error", message: `could not run: ${excerpt(problem, 500)}` } };
}
