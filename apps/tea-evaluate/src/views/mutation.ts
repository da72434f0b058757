import { relative } from "node:path";
import {
  formatCount,
  formatInterval,
  formatList,
  formatPercent,
  type Printer,
  plural,
  styled,
} from "@plumbline/display";
import { formatShard } from "@plumbline/io";
import { diffOf, formatDefects } from "@plumbline/mutants";
import { ExitCode, exitCodeOfMutation, type MutantResult, type MutationRun } from "@plumbline/runs";
import type { MutationCalls } from "@plumbline/trials";
import type { Context, Ending } from "../context.js";
import type { Headline } from "../report/files.js";
import { reportMutation } from "../report/mutation.js";
import { leftOutNotes } from "./left-out.js";
import { describeSpending } from "./spending.js";

export type MutationFlags = { minimumScore?: number; printDefects?: boolean };

type Report = NonNullable<MutationRun["report"]>;

const MOST_NAMED = 8;

export function describeCalls(calls: MutationCalls): string {
  const { generated, mutants, cases, targetCalls, judgeCalls, calibrationCalls } = calls;
  const tried = `${mutants < generated ? `${formatCount(mutants)} of ` : ""}${plural(generated, "mutant")}`;
  const judging = judgeCalls + calibrationCalls;
  const judged = judging > 0 ? ` and ${formatCount(judging)} to the judge` : "";
  return `${tried} against ${plural(cases, "case")}: up to ${plural(targetCalls, "call")} to the target${judged}. Early kills lower this; retries and failing cases raise it.`;
}

/** Writes a mutation run's reports, prints whatever it came to, and gives the command's ending. */
export async function presentMutation(
  run: MutationRun,
  flags: MutationFlags,
  context: Context,
): Promise<Ending> {
  const { manifest, report, directory } = run;
  // With --print-defects, stdout is fit to paste.
  const printer = flags.printDefects ? context.terminal.err : context.terminal.out;
  const exitCode = exitCodeOfMutation(run, flags.minimumScore);
  const survivors = withStatus(report, "survived");
  if (report) printFindings(report, printer);
  const closing = report
    ? closingOfReport(run, report, { exitCode, ...flags }, context)
    : closingWithoutReport(run, context);
  const facts = [
    ["Models", describeSpending(manifest.spending)],
    ["Target", describeSpending(run.targetSpending)],
    ["Report", relative(".", await reportMutation(run, closing, exitCode))],
  ] as const;
  printer.closing({ ...closing, facts: facts.filter(([, value]) => value) });
  if (flags.printDefects)
    for (const line of formatDefects(survivors)) context.terminal.out.line(line);

  const summary = report
    ? `${report.score.k} killed, ${survivors.length} survived, ${withStatus(report, "not-run").length} not run`
    : manifest.outcome?.message;
  const { files: _, ...result } = report ?? { error: summary, files: [] };
  return {
    exitCode,
    summary: flags.printDefects ? undefined : summary,
    directory,
    json: { runDirectory: directory, ...result },
  };
}

function withStatus(report: Report | undefined, wanted: MutantResult["status"]): MutantResult[] {
  return report?.mutants.filter(({ status }) => status === wanted) ?? [];
}

function printFindings(report: Report, printer: Printer): void {
  const texts = new Map(report.files.map(({ file, text }) => [file, text]));
  for (const mutant of report.mutants.filter(({ status }) => status !== "killed")) {
    const { file, line, id, status, problem, sometimesFailing } = mutant;
    const { removed, added } = diffOf(mutant, texts.get(file) ?? "");
    printer.line();
    printer.line([
      styled("strong", `${file}:${line}`),
      `  ${status === "survived" ? status : "could not run"}  `,
      styled("dim", id),
    ]);
    for (const text of removed) printer.line(styled("bad", `  - ${text}`));
    for (const text of added) printer.line(styled("good", `  + ${text}`));
    if (problem) printer.paragraph(problem, 2);
    if (sometimesFailing.length > 0) {
      printer.paragraph(
        `${formatList(sometimesFailing, MOST_NAMED)} failed with it, but that may be chance`,
        2,
      );
    }
  }
  const notes = leftOutNotes(report, (names) => formatList(names, MOST_NAMED));
  if (notes.length > 0) printer.line();
  for (const note of notes) printer.warning(note);
}

function closingOfReport(
  { manifest }: MutationRun,
  report: Report,
  { exitCode, minimumScore, printDefects }: MutationFlags & { exitCode: number },
  { command }: Context,
): Headline {
  const { k, n, rate, interval95 } = report.score;
  const open = report.mutants.length - n;
  const lines = new Set(withStatus(report, "survived").map(({ file, line }) => `${file}:${line}`));
  const again = ["mutate", "--resume", manifest.invocationId];
  const items = [
    lines.size > 0 &&
      `Mutants survive at ${formatList([...lines], MOST_NAMED)}. Add a case that fails with each.`,
    exitCode === ExitCode.weak && `The minimum score is ${formatPercent(minimumScore ?? null)}.`,
    open > 0 && `${plural(open, "mutant")} could not run, and the score leaves them out.`,
    manifest.shard && `This is shard ${formatShard(manifest.shard)} alone.`,
  ];
  const nextSteps = [
    open > 0 && command(...again),
    manifest.shard && command("merge", "shards"),
    lines.size > 0 && !printDefects && command(...again, "--print-defects"),
  ];
  const calmTone = k === n ? "good" : "warn";
  return {
    tone: exitCode === ExitCode.ok ? calmTone : "bad",
    result: `Mutation score ${formatPercent(rate)}`,
    summary: `${formatCount(k)} of ${formatCount(n)} killed; 95% interval ${formatInterval(interval95)}`,
    items: items.filter((item) => typeof item === "string"),
    next: nextSteps.find((step) => typeof step === "string"),
  };
}

function closingWithoutReport({ manifest }: MutationRun, { command }: Context): Headline {
  const { outcome, stage, invocationId } = manifest;
  const summary = outcome?.message ?? "it ended early";
  if (outcome?.status !== "stopped") {
    return {
      tone: "warn",
      result: "Incomplete",
      summary,
      items: [],
      next: command("mutate", "--resume", invocationId),
    };
  }
  return {
    tone: "bad",
    result: "Stopped",
    summary,
    items: [],
    next: command(stage === "calibration" ? "calibrate" : "run"),
  };
}
