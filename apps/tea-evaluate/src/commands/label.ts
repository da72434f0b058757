import { type Criterion, type LoadedEvaluation, loadEvaluation } from "@plumbline/contracts";
import { plural } from "@plumbline/display";
import { formatProblem } from "@plumbline/io";
import { LabelView } from "@plumbline/reports";
import { ExitCode, type Run, UsageError } from "@plumbline/runs";
import {
  chooseCriteria,
  collectOutputs,
  drawSample,
  exportSheet,
  findOutputs,
  importSheet,
  LabelBook,
  Labelling,
  requireLabelFiles,
  type SampleItem,
} from "@plumbline/trials";
import type { Context, Ending } from "../context.js";
import { withProgress } from "../progress.js";
import { type RunFlags, runOptionsOf } from "../run-flags.js";
import { hasScreen, withScreen } from "../screen.js";

type Flags = RunFlags & {
  run?: string;
  rubric?: string;
  size: number;
  collect?: boolean;
  export?: string;
  import?: string;
};

export default async function label(flags: Flags, context: Context): Promise<Ending> {
  if (!flags.export && !flags.import && !hasScreen()) {
    throw new UsageError(
      "labelling needs a terminal; without one, use --export FILE and then --import FILE",
    );
  }
  const options = { labelsOptional: true, rubricsOnly: !flags.collect };
  const loaded = await loadEvaluation(context.evaluation, options);
  const { folder } = loaded.location;
  const all = loaded.evaluation.criteria;
  if (all.length === 0) throw new UsageError("the evaluation has no rubric to label for");
  const criteria = flags.import ? all : chooseCriteria(loaded.evaluation, flags.rubric);
  if (!flags.import) await requireLabelFiles(folder, criteria);

  const book = await LabelBook.open(context.evaluation);
  try {
    if (flags.import) return imported(await importSheet(flags.import, criteria, book), context);
    const run = await outputsFor(loaded, criteria, flags, context);
    const draw = (under: Criterion[]): SampleItem[] => drawSample(run, under, flags.size);
    const sample = draw(criteria);
    if (sample.length === 0) throw noOutputs(`run ${run.manifest.invocationId} has no`, context);
    if (sample.every(({ level }) => level !== undefined)) return allDone(sample, run, context);
    return await (flags.export
      ? exportLabels(
          flags.export,
          sample.map((item) => book.shown(item)),
          context,
        )
      : labelByKeyboard(new Labelling(sample, book, draw), context));
  } finally {
    await book.close();
  }
}

async function outputsFor(
  loaded: LoadedEvaluation,
  criteria: Criterion[],
  flags: Flags,
  context: Context,
): Promise<Run> {
  const run = flags.collect
    ? await withProgress("label", context, (controls) =>
        collectOutputs(loaded, criteria, flags.size, {
          ...runOptionsOf(flags),
          ...controls,
          resumeIn: context.evaluation,
        }),
      )
    : await findOutputs(context.evaluation, flags.run);
  if (!run) throw noOutputs(`no finished run ${flags.run ? `${flags.run} ` : ""}has`, context);
  const { outcome } = run.manifest;
  if (outcome?.status !== "finished") throw new Error(outcome?.message);
  for (const { caseId, problem } of run.openTrials)
    context.terminal.out.warning(`${caseId} gave no output: ${problem}`);
  return run;
}

function noOutputs(subject: string, { command }: Context): UsageError {
  const way = `\`${command("label", "--collect")}\` gets some from the target, without a judge`;
  return new UsageError(`${subject} outputs to label; ${way}`);
}

function allDone({ length }: SampleItem[], { manifest }: Run, context: Context): Ending {
  const more = manifest.command === "label" ? "--size with --collect" : "--size";
  return finish(context, {
    summary: `the sample's ${plural(length, "output")} ${length === 1 ? "is" : "are"} labelled`,
    items: [`A larger ${more} adds outputs to it, as long as there are cases left.`],
    json: { added: 0, skipped: 0, labelled: length, size: length },
  });
}

async function labelByKeyboard(labelling: Labelling, context: Context): Promise<Ending> {
  await withScreen(context.signal, (screen) => new LabelView(labelling, screen).run());
  const { added, skipped, labelled, size } = labelling.progress;
  const items = [
    labelled < size && "The same command, without --collect, goes on with this sample.",
    skipped > 0 &&
      `The ${skipped} skipped will come up again. A sample that leaves out its hard outputs is not random.`,
  ];
  return finish(context, {
    summary: `${plural(added, "label")} saved; ${labelled} of the sample's ${size} are labelled`,
    items: items.filter((item) => item !== false),
    json: labelling.progress,
  });
}

async function exportLabels(file: string, sample: SampleItem[], context: Context): Promise<Ending> {
  const pending = sample.filter(({ level }) => level === undefined);
  await exportSheet(file, pending);
  return finish(context, {
    summary: `${plural(pending.length, "output")} written to ${file}`,
    items: ["Have the level column filled in, from the top, and the item column left as it is."],
    next: ["label", "--import", file],
    json: { exported: pending.length, file },
  });
}

function imported(json: Awaited<ReturnType<typeof importSheet>>, context: Context): Ending {
  const { added, known, blank, conflicts } = json;
  for (const conflict of conflicts) context.terminal.out.warning(formatProblem(conflict));
  const summary = `${plural(added, "label")} added, ${known} known already, ${blank} left empty`;
  return finish(context, { summary, json });
}

function finish(
  { terminal, command }: Context,
  { summary, items, next = ["calibrate"], json }: Result,
): Ending {
  terminal.out.closing({ tone: "good", result: "Done", summary, items, next: command(...next) });
  return { exitCode: ExitCode.ok, summary, json };
}

type Result = { summary: string; items?: string[]; next?: string[]; json: object };
