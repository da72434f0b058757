import { execFileSync } from "node:child_process";
import { join } from "node:path";
import {
  type Address,
  type Arm,
  type Case,
  type CommandTarget,
  type Contract,
  type Evaluation,
  type HttpTarget,
  type LoadedEvaluation,
  type Observation,
  type Operation,
  type PlannedStep,
  type Program,
  type Target,
  withOperations,
} from "@plumbline/contracts";
import { type Files, tempFolder } from "@plumbline/test-support";
import { onTestFinished, test } from "vitest";
import {
  type CaseRun,
  openTestbed,
  probeConfinement,
  type Testbed,
  type TestbedOptions,
} from "./index.js";

export const CLEAN: Arm = { id: "clean", source: { kind: "clean" } };
const APP: Address = { kind: "cli", executable: "app", subcommandPath: [] };
export const LIMITS = { interfaceId: "app", timeoutMs: 30_000, maxOutputBytes: 2 ** 20 };

const support = await probeConfinement(process.env);

/** A test that is skipped, with the reason, on a host that cannot confine. */
export function confinedTest(name: string, body: () => Promise<void>): void {
  test(name, ({ skip }) =>
    support.available ? body() : skip(`cannot confine: ${support.reason}`),
  );
}

/** The same test with and without confinement. */
export function testBothWays(name: string, body: (confined: boolean) => Promise<void>): void {
  test(`${name}, unconfined`, () => body(false));
  confinedTest(`${name}, confined`, () => body(true));
}

export function program([command = "", ...args]: string[], rest: Partial<Program> = {}): Program {
  return { command, args, environmentKeys: [], systemPaths: [], egress: [], ...rest };
}

export function command(started: Program, rest: Partial<CommandTarget> = {}): CommandTarget {
  const entry = { subcommandPaths: [[]], artifacts: {}, infrastructureExitCodes: [] };
  return {
    kind: "cli",
    executable: "app",
    program: started,
    skillRunner: false,
    ...LIMITS,
    ...entry,
    ...rest,
  };
}

/** A target that runs its stdin as a shell script. */
export function shell(rest: Partial<Program> = {}): CommandTarget {
  return command(program(["sh", "-s", "--"], rest));
}

export function service(origin: string, rest: Partial<HttpTarget> = {}): HttpTarget {
  const { hostname: host, port } = new URL(origin);
  return {
    kind: "api",
    origin: { scheme: "http", host, port: Number(port) || undefined, addresses: ["127.0.0.1"] },
    ...{
      auth: [],
      deployments: [],
      methods: ["GET", "POST"],
      maxRedirects: 2,
      maxRequestBytes: 1000,
    },
    ...LIMITS,
    ...rest,
  };
}

export function operation(address: Address, rest: Partial<Operation> = {}): Operation {
  const described = { describedChannel: "stdout", collections: [], volatilePointers: [] };
  return {
    interfaceId: "app",
    operationId: "run",
    address,
    changesState: false,
    requestShape: {},
    ...described,
    ...rest,
  };
}

export function step(
  bindings: PlannedStep["bindings"] = {},
  rest: Partial<PlannedStep> = {},
): PlannedStep {
  return {
    id: "ask",
    interfaceId: "app",
    operationId: "run",
    address: APP,
    bindings,
    cardinality: "exactly-one",
    ...rest,
  };
}

export function stdin(text: string, rest: Partial<PlannedStep> = {}): PlannedStep {
  return step({ stdin: { text: { literal: text } } }, rest);
}

export function mutation(file: string, find: string, replace: string): Arm {
  const declaredIn = { file: "M-001.json" };
  return {
    id: "mutated",
    source: { kind: "mutation", mutation: { file, find, replace }, declaredIn },
  };
}

export type Setting = Partial<
  Evaluation & Evaluation["workspace"] & Contract & { form: "long" | "short" }
>;

/** What the steps that a test sends later are aimed at. */
const operationsOf = new WeakMap<Evaluation, Operation[]>();

/** A project in a fresh folder, whose evaluation lies in `evals`. */
export function project(files: Files, target: Target, setting: Setting = {}): LoadedEvaluation {
  const { kind = "copy", provision = [], confined = false, form = "long", ...rest } = setting;
  const {
    operations = [operation(APP)],
    principals = {},
    probes = [],
    cases = [],
    criteria = [],
  } = rest;
  const { preflight = { legs: [], checks: [] }, evaluator = { kind: "deterministic", judge: {} } } =
    rest;
  const root = tempFolder({ "evals/labels.csv": "the labels", ...files });
  const folder = join(root, "evals");
  const evaluation = {
    ...rest,
    workspace: { kind, provision, confined },
    targets: rest.targets ?? [target],
    cases: cases.map((one) => ({ ...one, steps: withOperations(one.steps, operations) })),
    criteria,
    evaluator,
    contract: form === "long" ? { operations, principals, probes, preflight } : undefined,
    // The rest of an evaluation concerns scoring.
  } as Evaluation;
  operationsOf.set(evaluation, operations);
  const file = form === "long" ? "evaluation.json" : "evaluation.yaml";
  return { evaluation, location: { folder, file, root, ownPaths: [folder] } };
}

export async function open(
  loaded: LoadedEvaluation,
  options: Partial<TestbedOptions> = {},
): Promise<Testbed> {
  const env = { PATH: process.env.PATH, HOME: process.env.HOME, ...options.env };
  const testbed = await openTestbed(loaded, { seed: "seed", ...options, env });
  onTestFinished(() => testbed.close());
  return testbed;
}

export function runSteps(
  testbed: Testbed,
  steps: PlannedStep[],
  arm: Arm = CLEAN,
  trial = 1,
): Promise<CaseRun> {
  const operations = operationsOf.get(testbed.evaluation);
  const testCase: Case = {
    id: "case",
    columns: {},
    steps: operations ? withOperations(steps, operations) : steps,
    expectations: [],
  };
  return testbed.withSession(arm, { trial }, (session) =>
    session.runCase(testCase, { label: "trial-1", provenance: "evaluator-chosen" }),
  );
}

export async function observe(
  testbed: Testbed,
  only: PlannedStep,
  arm: Arm = CLEAN,
): Promise<Observation | undefined> {
  return (await runSteps(testbed, [only], arm)).observations[0];
}

/** What a command prints when given `input`. */
export async function printed(testbed: Testbed, input: string, arm: Arm = CLEAN): Promise<unknown> {
  const { stdout } = (await observe(testbed, stdin(input), arm)) ?? {};
  return stdout?.kind === "json" ? stdout.value : stdout?.kind === "text" && stdout.value.trim();
}

export function git(cwd: string, ...args: string[]): string {
  const identity = [
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.test",
    "-c",
    "commit.gpgSign=false",
  ];
  return execFileSync("git", [...identity, ...args], {
    cwd,
    encoding: "utf8",
    stdio: "pipe",
  }).trim();
}

/** Commits everything, in a repository made if need be, and returns the commit. */
export function commitAll(folder: string): string {
  git(folder, "init", "--quiet");
  git(folder, "add", "--all");
  git(folder, "commit", "--quiet", "--allow-empty", "--message", "Change");
  return git(folder, "rev-parse", "HEAD");
}
