import { isWithin } from "@plumbline/io";
import type { Folder } from "../folder.js";
import {
  type Arm,
  CLEAN_ARM_ID,
  type Evaluation,
  type TargetFunctions,
  type Variant,
} from "../model/index.js";
import { type Readers, type ReadVariant, readCases } from "./cases.js";
import { type ReadDefect, readDefects } from "./defects.js";
import type { Entry } from "./entry.js";
import type { Project } from "./project.js";
import { rubricNames } from "./rubrics.js";
import { withReadPaths } from "./targets/read-paths.js";
import { readTarget } from "./targets/read-target.js";
import { CALL, type Subject } from "./targets/subject.js";
import type { ReadCase } from "./to-case.js";
import { besideFirst, readVariants } from "./variants.js";

/** What runs: the target or its variants, the cases and the defects. */
export type Trials = Pick<
  Evaluation,
  "targets" | "read" | "cases" | "arms" | "defects" | "variants"
> & { functions: TargetFunctions & { variants?: Map<string, TargetFunctions> } };

export const NO_TRIALS: Trials = {
  ...formOf(undefined, []),
  defects: [],
  functions: functionsOf(undefined, []),
};

/** The targets that would never meet a changed copy of the project. */
const OUT_OF_REACH: Partial<Record<Subject["kind"] | "remote", string>> = {
  recorded: "recorded outputs or a running service",
  remote: "recorded outputs or a running service",
  function: "a function, which would never load the changed file",
};

export async function readTrials(
  top: Entry,
  project: Project,
  ownPaths: () => string[],
  readers: Readers,
  folder: Folder,
): Promise<Trials> {
  const variants: ReadVariant[] = [];
  for (const written of readVariants(top)) {
    const target = await readTarget(written.target, project, folder);
    variants.push({
      ...written,
      subject: target && withReadPaths(target, written.target.at("read")),
    });
  }
  const rubrics = rubricNames(top.at("rubrics"));
  const known = folder.problems.length;
  const [cases = [], ...otherCases] = await readCases(top, variants, rubrics, readers, folder);
  if (folder.problems.length === known) reportUnusedRubrics(top.at("rubrics"), cases);
  for (const { subject, target } of variants)
    readers.functions.refuseProgram(subject?.target, target);

  const [{ id: firstId, subject } = {}, ...others] = variants;
  const planted = await defectsOf(top.at("defects"), subject, project, ownPaths, folder);
  const first = formOf(subject, cases);
  const trials = {
    ...first,
    arms: [...first.arms, ...planted.map(({ arm }) => arm)],
    defects: planted.map(({ defect }) => defect),
    functions: functionsOf(subject, cases),
  };
  if (firstId === undefined) return trials;

  const further = others.map(({ id = "", subject }, at) => ({
    id,
    subject,
    own: otherCases[at] ?? [],
  }));
  const forms = further.map(({ id, subject, own }): Variant => {
    const form = formOf(subject, own);
    return {
      id,
      ...form,
      cases: form.cases.map((one, at) => besideFirst(one, first.cases[at] ?? one)),
    };
  });
  const functions = new Map(further.map(({ id, subject, own }) => [id, functionsOf(subject, own)]));
  return {
    ...trials,
    variants: { firstId, others: forms },
    functions: { ...trials.functions, variants: functions },
  };
}

function reportUnusedRubrics(rubrics: Entry, cases: ReadCase[]): void {
  const used = new Set(cases.flatMap(({ testCase }) => testCase.expectations.map(({ id }) => id)));
  for (const name of rubricNames(rubrics).filter((rubric) => !used.has(rubric)))
    rubrics.at(name).report(`grades nothing; add "- rubric: ${name}" to an expect`);
}

async function defectsOf(
  entry: Entry,
  subject: Subject | undefined,
  project: Project,
  ownPaths: () => string[],
  folder: Folder,
): Promise<ReadDefect[]> {
  const outOfReach = subject && OUT_OF_REACH[subject.isRemote ? "remote" : subject.kind];
  if (outOfReach && entry.items().length > 0)
    return entry.report(`cannot change ${outOfReach}; remove them`) ?? [];
  const isOwn = (path: string): boolean => ownPaths().some((own) => isWithin(own, path));
  return readDefects(entry, project, isOwn, folder);
}

function formOf(subject: Subject | undefined, cases: ReadCase[]): Omit<Variant, "id"> {
  return {
    targets: subject?.target ? [subject.target] : [],
    read: subject?.read,
    cases: cases.map(({ testCase }) => testCase),
    arms: [cleanArm(subject, cases)],
  };
}

function functionsOf(subject: Subject | undefined, cases: ReadCase[]): TargetFunctions {
  const binders = cases.flatMap(({ testCase, bindTurn }) =>
    bindTurn ? [[testCase.id, bindTurn] as const] : [],
  );
  return { target: subject?.call, turns: new Map(binders) };
}

function cleanArm(subject: Subject | undefined, cases: ReadCase[]): Arm {
  if (subject?.kind !== "recorded") return { id: CLEAN_ARM_ID, source: { kind: "clean" } };
  const answers = cases.map(({ testCase, recorded }) => [testCase.id, { [CALL]: recorded }]);
  return { id: CLEAN_ARM_ID, source: { kind: "canned", answers: Object.fromEntries(answers) } };
}
