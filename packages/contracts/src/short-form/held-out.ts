import { basename, dirname, resolve } from "node:path";
import { InputError, type Problem, readText } from "@plumbline/io";
import { digestBytes } from "../digest.js";
import { unquoted } from "../faults.js";
import { outlineOf } from "../hidden/outline.js";
import { type Evaluation, isJsonObject } from "../model/index.js";
import { CALL } from "./targets/subject.js";

const HELD_OUT_PLACE = /^(?:cases[.[]|expect|defects)/;
/** Their messages quote a line or a header, wherever they point. */
const QUOTING_RULES: readonly string[] = ["yaml", "column"];

/** Marks all of a short form as held out, so that only outcomes are shown of its runs. */
export function holdOut(evaluation: Evaluation): Evaluation {
  const ids = [
    ...evaluation.cases.flatMap(({ expectations }) => expectations.map(({ id }) => id)),
    // An evaluation that is loaded for its rubrics has no cases.
    ...evaluation.criteria.map(({ key }) => key),
  ];
  return {
    ...evaluation,
    partition: "held-out",
    heldOutPlan: { stepIds: [CALL], expectationIds: [...new Set(ids)] },
    probes: evaluation.probes.map((probe) => ({ ...probe, heldOut: true })),
  };
}

/** Covers what is sent, expected and planted. Labels and a recorded target's answers are no part. */
export function digestHeldOutCases({ cases, criteria, arms }: Evaluation): string {
  const rubrics = criteria.map(({ key, question, levels, passLevel }) => [
    key,
    question,
    levels,
    passLevel,
  ]);
  const mutations = arms.flatMap(({ source }) =>
    source.kind === "mutation" ? source.mutation : [],
  );
  return digestBytes(JSON.stringify([cases, rubrics, mutations]));
}

/** The faults of the short form at `path`, quoting no case, check or defect if it is held out. */
export async function withholdFaults(error: InputError, path: string): Promise<InputError> {
  // Its syntax may be the fault, so it cannot be loaded to ask.
  const outline = outlineOf(await readText(path).catch(() => ""));
  if (!isJsonObject(outline) || !outline.heldOut) return error;
  const pathOf = (file: string): string => resolve(dirname(path), file);
  const caseFile = typeof outline.cases === "string" && pathOf(outline.cases);
  const withhold = (problem: Problem): Problem => {
    const { file, line, rule = "schema", place = "" } = problem;
    const mayQuote =
      file === basename(path)
        ? QUOTING_RULES.includes(rule) || HELD_OUT_PLACE.test(place)
        : pathOf(file) === caseFile && line !== undefined;
    if (!mayQuote) return problem;
    // A place in a case file is a column's name, which without a header is a case's text.
    const section = /^(?:cases|expect|defects)\[\d+\]/.exec(place)?.[0];
    return { file, line, ...unquoted({ rule, place: section }) };
  };
  return new InputError(error.problems.map(withhold));
}
