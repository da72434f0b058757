import { REDACTED, type Redactor } from "@plumbline/io";
import { Mutant, type Span } from "@plumbline/mutants";
import * as z from "zod";

const CaseIds = z.array(z.string());

/** A planted defect, and whether a case noticed it. */
export const MutantResult = Mutant.extend({
  /** Its place among all the mutants of the files, from 0. */
  position: z.int(),
  /** A mutant that is `not-run` counts neither for the score nor against it. */
  status: z.enum(["killed", "survived", "not-run"]),
  killedBy: z.string().optional(),
  problem: z.string().optional(),
  /** Cases that failed with the mutant, but not in a way that rules out chance. */
  sometimesFailing: CaseIds,
});
export type MutantResult = z.infer<typeof MutantResult>;

/** An expectation that kills nothing, as it fails without any mutant: always, or too often. */
export const LeftOut = z.object({
  caseId: z.string(),
  expectationId: z.string(),
  /** Given where the ID is not its author's, and so says nothing. */
  description: z.string().optional(),
  reason: z.enum(["failing", "flaky"]),
});
export type LeftOut = z.infer<typeof LeftOut>;

/** `mutation.json`. */
export const MutationReport = z.object({
  /** As the run saw them. The mutants' offsets point into these texts. */
  files: z.array(z.object({ file: z.string(), text: z.string() })),
  /** How many mutants the files have, whether or not all were tried. */
  generated: z.int(),
  /** Cases that are left out whole: the call fails without any mutant, or every expectation does. */
  failingCases: CaseIds,
  flakyCases: CaseIds,
  /** What is left out of the other cases. */
  leftOutExpectations: z.array(LeftOut).default([]),
  mutants: z.array(MutantResult),
});
export type MutationReport = z.infer<typeof MutationReport>;

/** Redaction changes a text's length, so the offsets into it move too. */
export function redactReport(report: MutationReport, { json: redact }: Redactor): MutationReport {
  const texts = new Map(
    report.files.map(({ file, text }) => [file, [text, redact(text)] as const]),
  );
  const mutants = report.mutants.map((mutant) => {
    const [text = "", shown = ""] = texts.get(mutant.file) ?? [];
    if (shown === text) return mutant;
    const moved = <Part extends Span>(part: Part): Part => ({
      ...part,
      start: redact(text.slice(0, part.start)).length,
      end: redact(text.slice(0, part.end)).length,
    });
    const { instruction, edit, mutation } = mutant;
    // A `find` that takes in some context can end in half a secret, which redaction would miss.
    const cutsSecret = !shown.includes(redact(mutation.find));
    return {
      ...mutant,
      instruction: moved(instruction),
      edit: moved(edit),
      mutation: cutsSecret ? { ...mutation, find: REDACTED, replace: REDACTED } : mutation,
    };
  });
  return redact({ ...report, mutants });
}

/** The report of an unsharded run, from those of its shards. */
export function joinReports(reports: readonly MutationReport[]): MutationReport {
  const [{ files = [], generated = 0 } = {}] = reports;
  const leftOut = reports.flatMap((report) => report.leftOutExpectations);
  const distinct = new Map(leftOut.map((one) => [JSON.stringify(one), one]));
  return {
    files,
    generated,
    failingCases: [...new Set(reports.flatMap((report) => report.failingCases))].sort(),
    flakyCases: [...new Set(reports.flatMap((report) => report.flakyCases))].sort(),
    leftOutExpectations: [...distinct.values()],
    mutants: reports.flatMap(({ mutants }) => mutants).sort((a, b) => a.position - b.position),
  };
}
