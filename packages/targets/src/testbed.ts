import { setMaxListeners } from "node:events";
import type { Arm, LoadedEvaluation } from "@plumbline/contracts";
import { memoize } from "@plumbline/helpers";
import { InputError } from "@plumbline/io";
import { LimitedServices } from "@plumbline/judge-client";
import { createPreparer, type ReadyArm } from "./arms/prepare.js";
import { createPromptLoader } from "./arms/prompts.js";
import type { Refusal } from "./arms/revision.js";
import { RateLimits } from "./calls/rate-limits.js";
import { readTargetVariables } from "./env-file.js";
import { TargetError } from "./errors.js";
import { findSecrets } from "./find-secrets.js";
import { openHost } from "./host.js";
import { contractRules } from "./long-form/rules.js";
import type { Site } from "./process/stage.js";
import { DEFAULT_RULES } from "./rules.js";
import { createScrubber } from "./scrub.js";
import { homeOf, injectedKeys } from "./secrets.js";
import { createSession, scrubbed } from "./session.js";
import type { Readiness, Session, SessionOptions, Testbed, TestbedOptions } from "./types.js";

/**
 * Takes one snapshot of the project, which files saved later do not disturb. Rejects with an
 * `UncommittedChangesError`, a `ConfinementError` or a `WorkspaceError`. Close it when done.
 */
export async function openTestbed(
  loaded: LoadedEvaluation,
  options: TestbedOptions,
): Promise<Testbed> {
  const { evaluation, location } = loaded;
  const { seed } = options;
  const variables = readTargetVariables(loaded, options.env);
  const { env, unlisted, notices } = variables;
  const closing = new AbortController();
  const signal = AbortSignal.any([closing.signal, ...(options.signal ? [options.signal] : [])]);
  // Every call in flight listens, and there is no limit to them here.
  setMaxListeners(0, signal);

  const host = await openHost(loaded, { ...options, env, unlisted, signal });
  const services = new LimitedServices(options.waits);
  const rateLimits = new RateLimits(services);
  const calls = {
    evaluation,
    file: location.file,
    env,
    signal,
    services,
    rateLimits,
    function: loaded.functions?.target,
  };
  const rules = evaluation.contract ? contractRules(evaluation.contract, calls) : DEFAULT_RULES;
  const scrubber = createScrubber({
    secrets: findSecrets(loaded, options.env, host.files),
    answerChannelOf: rules.answerChannelOf,
    scratch: host.scratch,
    root: location.root,
    home: homeOf(env),
  });
  const { simulatedUser } = options;
  const context = {
    ...calls,
    seed,
    scrubber,
    rules,
    simulatedUser,
    turnBinders: loaded.functions?.turns,
  };
  const loadPrompts = createPromptLoader(loaded, host, options);
  const prepare = memoize(createPreparer(host, loadPrompts, context), new WeakMap());

  const inFlight = new Set<Promise<unknown>>();
  async function track<T>(start: () => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    const work = start();
    inFlight.add(work);
    try {
      return await work;
    } catch (error) {
      throw scrubbed(error, scrubber);
    } finally {
      inFlight.delete(work);
    }
  }

  function readiness(prepared: ReadyArm | Refusal): Readiness {
    return prepared.status === "ready"
      ? { status: "ready", serial: prepared.serial }
      : { status: "refused", reason: scrubber.message(prepared.reason) };
  }

  async function confirm(arm: Arm): Promise<Readiness> {
    const prepared = await prepare(arm);
    const reason = await rules.whyRefused(arm);
    return readiness(reason === undefined ? prepared : { status: "refused", reason });
  }

  async function withSession<T>(
    arm: Arm,
    sessionOptions: SessionOptions,
    use: (session: Session) => Promise<T>,
  ): Promise<T> {
    const prepared = await prepare(arm);
    if (prepared.status === "refused")
      throw new TargetError(`${arm.id} cannot run: ${prepared.reason}`);
    const { source } = arm;
    const { stage, change, prompts } = prepared;
    const deployment = source.kind === "deployment" ? source : undefined;
    const run = async (site?: Site): Promise<T> => {
      const session = createSession({
        ...context,
        ...sessionOptions,
        arm,
        deployment,
        prompts,
        site,
      });
      try {
        return await use(session);
      } finally {
        await session.end();
      }
    };
    return stage ? stage.withSite(change, run) : run();
  }

  return {
    evaluation,
    redactor: scrubber,
    provenance: host.provenance,
    variables: {
      ...unlisted,
      ...Object.fromEntries(injectedKeys(evaluation).map((key) => [key, env[key]])),
    },
    notices,
    async readFile(path) {
      const file = await host.read(path);
      if (file) return file.content.toString();
      throw new InputError({
        file: path,
        message: "is not among the files that the target is given",
      });
    },
    prepare: (arm) => track(() => prepare(arm).then(readiness)),
    confirm: (arm) => track(() => confirm(arm)),
    withSession: (arm, sessionOptions, use) => track(() => withSession(arm, sessionOptions, use)),
    blockedConnections: () => host.sandbox?.blockedConnections().map(scrubber.text) ?? [],
    async close() {
      closing.abort();
      await Promise.allSettled(inFlight);
      host.close();
    },
  };
}
