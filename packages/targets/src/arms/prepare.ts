import type { Arm, ArmSource, Evaluation } from "@plumbline/contracts";
import { InputError, type Problem } from "@plumbline/io";
import type { CallContext } from "../calls/send.js";
import { TargetError, WorkspaceError } from "../errors.js";
import type { Host } from "../host.js";
import type { ProjectFile, Stage } from "../process/stage.js";
import type { Rules } from "../rules.js";
import { programOf } from "../secrets.js";
import { verifySkillRunner } from "../skill-runner-path.js";
import { mutate } from "../workspace/mutation.js";
import { environmentProblems, stepProblems } from "./problems.js";
import type { PromptLoader } from "./prompts.js";
import { findRevision, type Refusal } from "./revision.js";

/** What an arm's sessions are made from. */
export type ReadyArm = {
  status: "ready";
  serial: boolean;
  stage?: Stage;
  change?: ProjectFile;
  prompts?: CallContext["prompts"];
};

export function createPreparer(
  host: Host,
  loadPrompts: PromptLoader,
  context: CallContext & { rules: Rules },
): (arm: Arm) => Promise<ReadyArm | Refusal> {
  const { evaluation, env, rules } = context;
  const deniedSteps = stepProblems(context);
  const badVariables = environmentProblems(context, env);

  return async (arm) => {
    const { source } = arm;
    const problems: Problem[] = [
      ...deniedSteps,
      ...rules.problemsOf(arm),
      ...(source.kind === "canned" ? [] : badVariables),
    ];
    const change = await changeOf(source, host).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      problems.push(...error.problems);
      return undefined;
    });
    if (problems.length > 0) throw new InputError(problems);

    const reason = await rules.whyRefused(arm);
    if (reason !== undefined) return { status: "refused", reason };
    const ready: ReadyArm = { status: "ready", serial: rules.sharesState(arm) };
    switch (source.kind) {
      case "canned":
      case "deployment":
        return ready;
      case "revision":
        return prepareRevision(source, ready, { host, evaluation });
      default:
        if (host.stage) await verifyPrograms(host.stage, evaluation);
        return { ...ready, stage: host.stage, change, prompts: await loadPrompts(change) };
    }
  };
}

async function changeOf(source: ArmSource, host: Host): Promise<ProjectFile | undefined> {
  if (source.kind !== "mutation") return undefined;
  const file = await host.read(source.mutation.file);
  const content = mutate(file?.content, source);
  return file && { path: file.path, content };
}

async function prepareRevision(
  source: Extract<ArmSource, { kind: "revision" }>,
  ready: ReadyArm,
  { host: { history }, evaluation }: { host: Host; evaluation: Evaluation },
): Promise<ReadyArm | Refusal> {
  if (!history) {
    const reason =
      "past revisions need a target that is started from a git workspace, not from a copy";
    return { status: "refused", reason };
  }
  const commit = await findRevision(source, history.repository);
  if (typeof commit !== "string") return commit;
  try {
    const stage = await history.stageAt(commit);
    await verifyPrograms(stage, evaluation);
    return { ...ready, stage };
  } catch (error) {
    if (!(error instanceof TargetError || error instanceof WorkspaceError)) throw error;
    return { status: "refused", reason: `at ${commit.slice(0, 12)}, ${error.message}` };
  }
}

async function verifyPrograms({ launcher }: Stage, { targets }: Evaluation): Promise<void> {
  for (const target of targets) {
    const program = programOf(target);
    if (target.kind === "cli" && target.skillRunner) verifySkillRunner();
    else if (program) await launcher.verify(program);
  }
}
