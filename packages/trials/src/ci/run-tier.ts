import { join } from "node:path";
import {
  type BuiltInCheckId,
  type CiCheck,
  type LoadedEvaluation,
  loadCiPlan,
  loadEvaluation,
} from "@plumbline/contracts";
import { describeEnd, errorMessage, runProcess, writeAtomic, writeJson } from "@plumbline/io";
import {
  baselinePartition,
  type CheckResult,
  ExitCode,
  evaluationFolder,
  makeIgnoredFolder,
  newInvocationId,
  type Run,
  readBaseline,
  runsFolder,
  type TierResult,
  UsageError,
  withoutHeldOut,
} from "@plumbline/runs";
import { exitCodeOfError } from "../errors.js";
import type { RunOptions } from "../lifecycle/options.js";
import { preflightEvaluation } from "../run/preflight-evaluation.js";
import { runEvaluation } from "../run/run-evaluation.js";
import type { Check, Finding, Tier, TierContext } from "./check.js";
import * as live from "./live-checks.js";
import * as offline from "./offline-checks.js";

const BUILT_IN: Record<BuiltInCheckId, Check> = {
  check: offline.check,
  compile: offline.compile,
  seal: offline.compile,
  "api-conformance": offline.apiConformance,
  replay: offline.replay,
  gameability: offline.gameability,
  "oracle-agreement": offline.oracleAgreement,
  "preflight-live": live.preflightLive,
  "twin-run": live.twinRun,
  "held-out": live.heldOut,
  "judge-calibration": live.judgeCalibration,
  "strength-comparison": live.strengthComparison,
};

const WORST_FIRST = [64, 12, 5, 4, 3, 13, 11, 10, 2, 1];

/** Runs every check that the folder's CI plan puts on a tier, also after one has failed. */
export async function runTier(
  path: string,
  tier: Tier,
  options: RunOptions = {},
): Promise<TierResult> {
  const planned = await plannedChecks(path, tier);
  const runs = runsFolder(evaluationFolder(path));
  const invocationId = newInvocationId();
  const directory = join(runs, invocationId);
  await makeIgnoredFolder(directory);

  // A stored answer would hide the drift that a live tier is there to find.
  const context = createContext(path, tier, { ...options, fresh: options.fresh ?? true });
  const checks: CheckResult[] = [];
  const made = new Set<Run>();
  for await (const { id, kind, exit, details, warnings = [], run } of findings(planned, context)) {
    options.signal?.throwIfAborted();
    checks.push({ id, kind, exit, details, warnings, runDirectory: run?.directory });
    if (run) made.add(run);
    const files = { "exit-code": [String(exit)], stdout: details, stderr: warnings };
    for (const [name, lines] of Object.entries(files)) {
      const text = lines.map((line) => `${line}\n`).join("");
      await writeAtomic(join(directory, "checks", id, name), text);
    }
  }
  const exits = checks.map(({ exit }) => exit);
  const exit = WORST_FIRST.find((code) => exits.includes(code)) ?? Math.max(ExitCode.ok, ...exits);
  await writeJson(join(directory, "ci.json"), {
    format: "plumbline-ci",
    version: 1,
    invocationId,
    tier,
    checks,
    exit,
  });
  return { directory, tier, checks, exit, runs: [...made] };
}

async function plannedChecks(path: string, tier: Tier): Promise<CiCheck[]> {
  const plan = await loadCiPlan(path);
  if (!plan)
    throw new UsageError(
      "there is no ci/evaluation-ci-plan.json; without a plan, use `tea-evaluate run` in CI",
    );
  return plan.checks.filter((check) => check.tier === tier);
}

function createContext(path: string, tier: Tier, options: RunOptions): TierContext {
  let twinRun: Promise<Run> | undefined;
  let preflight: Run | undefined;
  const load: TierContext["load"] = (partition) => loadEvaluation(path, { partition });

  async function twin(): Promise<LoadedEvaluation> {
    const loaded = await load(await baselinePartition(path));
    const { evaluation } = loaded;
    const trials = evaluation.contract?.policy.minimumTrialCount ?? evaluation.trials;
    return { ...loaded, evaluation: { ...evaluation, trials } };
  }

  async function run(loaded: LoadedEvaluation): Promise<Run> {
    const seed = options.seed ?? preflight?.manifest.seed;
    const preflightDirectory = preflight?.directory;
    return withoutHeldOut(await runEvaluation(loaded, { ...options, seed, preflightDirectory }));
  }

  return {
    path,
    tier,
    options,
    load,
    async baseline() {
      const baseline = await readBaseline(path);
      if (!baseline)
        throw new UsageError("there is no baseline; make one with `tea-evaluate compare --accept`");
      return baseline;
    },
    async preflight() {
      preflight = withoutHeldOut(await preflightEvaluation(await load(), options));
      return preflight;
    },
    run,
    twin,
    twinRun() {
      twinRun ??= twin().then(run);
      return twinRun;
    },
  };
}

async function* findings(
  planned: CiCheck[],
  context: TierContext,
): AsyncGenerator<Finding & Pick<CheckResult, "id" | "kind">> {
  for (const check of planned) yield { ...check, ...(await runCheck(check, context)) };
  if (planned.length === 0) return;
  // A baseline or an evaluation that cannot be read fails the checks that need it.
  const stale = await offline.staleness(context).catch(() => undefined);
  if (stale) yield { id: "current-baseline", kind: "evaluate", ...stale };
}

async function runCheck(check: CiCheck, context: TierContext): Promise<Finding> {
  try {
    return await (check.kind === "gate" ? runGate(check, context) : BUILT_IN[check.id](context));
  } catch (error) {
    return { exit: exitCodeOfError(error), details: errorMessage(error).split("\n") };
  }
}

async function runGate(
  { command: [command = "", ...args], timeoutMs }: CiCheck & { kind: "gate" },
  { path, options: { env = process.env, signal } }: TierContext,
): Promise<Finding> {
  const result = await runProcess({
    command,
    args,
    cwd: evaluationFolder(path),
    env,
    timeoutMs,
    signal,
  });
  const output = `${result.stdout}\n${result.stderr}`.split("\n").filter(Boolean);
  const exit = result.status === "exited" ? result.exitCode : ExitCode.infrastructure;
  return { exit, details: [`${command} ${describeEnd(result)}`, ...output] };
}
