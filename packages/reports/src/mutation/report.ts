import { nameOfExpectation } from "@plumbline/contracts";
import {
  excerpt,
  formatCount,
  formatInterval,
  formatList,
  formatPercent,
  type JunitCase,
  plural,
  styled,
  type View,
} from "@plumbline/display";
import { formatShard } from "@plumbline/io";
import { diffOf, formatDefects } from "@plumbline/mutants";
import { ExitCode, exitCodeOfMutation, type MutantResult, type MutationRun } from "@plumbline/runs";
import { titleOf } from "../parts/about.js";
import type { Figure, Headline } from "../parts/outline.js";
import { layOut, type Report } from "../parts/report.js";
import {
  type CommandOf,
  commandsOn,
  formatShare,
  present,
  type ReportOptions,
} from "../parts/words.js";
import { describeChance, mutationSections } from "./page.js";

export type MutationOptions = ReportOptions & {
  /** The share of mutants that must be killed. */
  minimumScore?: number;
  /** The survivors are shown as `defects`, so the headline need not offer that. */
  printDefects?: boolean;
};

type Summary = NonNullable<MutationRun["report"]> & {
  survivors: MutantResult[];
  /** Where the survivors are, as `file:line`. */
  places: string[];
  notRun: number;
};

const MOST_NAMED = 8;

/**
 * Reports a `mutate` run, however it ended. `defects` are the lines of YAML that plant its survivors.
 *
 * @example
 * const { exitCode, defects } = reportMutation(await runMutation(loaded), { minimumScore: 0.8 });
 */
export function reportMutation(
  run: MutationRun,
  options: MutationOptions = {},
): Report & { defects: string[] } {
  const { directory, manifest, report } = run;
  const exitCode = exitCodeOfMutation(run, options.minimumScore);
  const command = commandsOn(options.evaluation);
  if (!report) {
    const summary = manifest.outcome?.message ?? "it ended early";
    const json = { runDirectory: directory, error: summary };
    const headline = unfinished(run, summary, command);
    const outline = { command: "mutate", title: titleOf(directory), run, headline };
    return { ...layOut({ exitCode, summary, directory, json }, outline), defects: [] };
  }
  const { files, ...json } = report;
  const { mutants, score } = report;
  const survivors = mutants.filter(({ status }) => status === "survived");
  const places = [...new Set(survivors.map(placeOf))];
  const summary = { ...report, survivors, places, notRun: mutants.length - score.n };
  const counts = `${score.k} killed, ${survivors.length} survived, ${summary.notRun} not run`;
  const rows = survivors.map((one) => {
    const { find, replace } = one.mutation;
    return [placeOf(one), find, replace.trim() || "(removed)"];
  });
  const laidOut = layOut(
    { exitCode, summary: counts, directory, json: { runDirectory: directory, ...json } },
    {
      command: "mutate",
      title: files.map(({ file }) => file).join(", "),
      run,
      headline: headlineOf(run, summary, { ...options, exitCode }, command),
      figures: figuresOf(summary),
      warnings: leftOutNotes(summary),
      view: unkilledView(summary),
      sections: mutationSections(report, survivors),
      tables: [{ title: "Survivors", columns: ["Place", "Text", "Becomes"], rows }],
      suites: [{ name: "mutants", cases: mutants.map(testOf) }],
    },
  );
  return { ...laidOut, defects: formatDefects(survivors) };
}

function placeOf({ file, line }: MutantResult): string {
  return `${file}:${line}`;
}

function headlineOf(
  { manifest: { invocationId, shard } }: MutationRun,
  { score, places, notRun }: Summary,
  { exitCode, minimumScore, printDefects }: MutationOptions & { exitCode: number },
  command: CommandOf,
): Headline {
  const again = ["mutate", "--resume", invocationId];
  const [next] = present(
    notRun > 0 && command(...again),
    shard && command("merge", "shards"),
    places.length > 0 && !printDefects && command(...again, "--print-defects"),
  );
  const calmTone = score.k === score.n ? "good" : "warn";
  return {
    tone: exitCode === ExitCode.ok ? calmTone : "bad",
    result: `Mutation score ${formatPercent(score.rate)}`,
    summary: `${formatShare(score)} killed; 95% interval ${formatInterval(score.interval95)}`,
    items: present(
      places.length > 0 &&
        `Mutants survive at ${formatList(places, MOST_NAMED)}. Add a case that fails with each.`,
      exitCode === ExitCode.weak && `The minimum score is ${formatPercent(minimumScore ?? null)}.`,
      notRun > 0 && `${plural(notRun, "mutant")} could not run, and the score leaves them out.`,
      shard && `This is shard ${formatShard(shard)} alone.`,
    ),
    next,
  };
}

function unfinished({ manifest }: MutationRun, summary: string, command: CommandOf): Headline {
  const { outcome, stage, invocationId } = manifest;
  if (outcome?.status === "stopped") {
    const next = command(stage === "calibration" ? "calibrate" : "run");
    return { tone: "bad", result: "Stopped", summary, items: [], next };
  }
  const next = command("mutate", "--resume", invocationId);
  return { tone: "warn", result: "Incomplete", summary, items: [], next };
}

function figuresOf({ score, generated, survivors, places, notRun }: Summary): Figure[] {
  return [
    { label: "Killed", value: formatCount(score.k), detail: "noticed by some case" },
    {
      label: "Survivors",
      value: formatCount(survivors.length),
      detail: `on ${plural(places.length, "line")}`,
      tone: survivors.length > 0 ? "bad" : "good",
    },
    {
      label: "Mutants tried",
      value: formatShare({ k: score.n, n: generated }),
      detail: `${formatCount(notRun)} could not run`,
    },
  ];
}

/** A sentence for each reason that cases or expectations could kill nothing. */
function leftOutNotes({ failingCases, flakyCases, leftOutExpectations }: Summary): string[] {
  const note = (why: string, caseIds: string[], reason: string): string | false => {
    const expectations = leftOutExpectations
      .filter((one) => one.reason === reason)
      .map(({ caseId, expectationId: id, description }) => {
        const name = description
          ? nameOfExpectation({ id, description: excerpt(description) })
          : id;
        return `${name} of ${caseId}`;
      });
    const names = [...caseIds, ...expectations];
    return names.length > 0 && `${why}, and so left out: ${formatList(names, 2 * MOST_NAMED)}`;
  };
  return present(
    note("Failing without any mutant", failingCases, "failing"),
    note("Flaky", flakyCases, "flaky"),
  );
}

function unkilledView({ files, mutants }: Summary): View {
  const texts = new Map(files.map(({ file, text }) => [file, text]));
  const unkilled = mutants.filter(({ status }) => status !== "killed");
  return unkilled.map((mutant) => {
    const { removed, added } = diffOf(mutant, texts.get(mutant.file) ?? "");
    const result = mutant.status === "survived" ? "survived" : "could not run";
    const remarks = present(mutant.problem, describeChance(mutant));
    return [
      { line: "" },
      { line: [styled("strong", placeOf(mutant)), `  ${result}  `, styled("dim", mutant.id)] },
      removed.map((text) => ({ line: styled("bad", `  - ${text}`) })),
      added.map((text) => ({ line: styled("good", `  + ${text}`) })),
      remarks.map((paragraph) => ({ paragraph, indent: 2 })),
    ];
  });
}

function testOf({ id, file, line, status, problem = "", mutation }: MutantResult): JunitCase {
  const name = `${file}:${line} ${id}`;
  if (status === "killed") return { name };
  const details = `- ${mutation.find}\n+ ${mutation.replace}`;
  return status === "survived"
    ? { name, problem: { kind: "failure", message: "no case noticed this change", details } }
    : { name, problem: { kind: "error", message: `could not run: ${excerpt(problem, 500)}` } };
}
