import {
  type CheckArgument,
  type CheckFunction,
  type CheckFunctions,
  type FunctionExpectation,
  type JsonObject,
  type LoadedEvaluation,
  suggest,
  unquoted,
} from "@plumbline/contracts";
import { describeEnd, InputError, type Problem } from "@plumbline/io";
import { type Answer, callFunction } from "./answer.js";
import { hostCommand } from "./command.js";
import { GivingUp } from "./giving-up.js";
import { LoadedScript } from "./script.js";

export type FunctionOptions = { env: NodeJS.ProcessEnv; signal?: AbortSignal };

/** An evaluation's check functions, ready to be called. */
export type OpenFunctions = {
  /** What decides their answers, beside the digests that the evaluation holds. */
  identity: JsonObject;
  call(expectation: FunctionExpectation, argument: CheckArgument): Promise<Answer>;
  close(): Promise<void>;
};

/** Loads every script, or throws an `InputError` with the faults of all. */
export async function openFunctions(
  { evaluation, location }: LoadedEvaluation,
  checks: CheckFunctions,
  { env, signal }: FunctionOptions,
  tidy: (traceback: string) => string,
): Promise<OpenFunctions> {
  signal?.throwIfAborted();
  const { inline, longIntegers, timeoutMs } = checks;
  const scripts = new Map<string | undefined, LoadedScript>();
  for (const [file, script] of checks.scripts) {
    const command = hostCommand(script.paths[0] ?? file, checks, location, env);
    scripts.set(file, new LoadedScript(script, command, timeoutMs));
  }
  const all = [...scripts.values()];
  const inlineCalls = new Set<(answer: Answer) => void>();
  async function close(): Promise<void> {
    signal?.removeEventListener("abort", close);
    for (const settle of inlineCalls) settle({ status: "ended", problem: "was stopped" });
    await Promise.all(all.map((script) => script.close()));
  }
  signal?.addEventListener("abort", close);

  try {
    const problems = (await Promise.all(all.map((script) => faultsOf(script, tidy)))).flat();
    signal?.throwIfAborted();
    const isHeldOut = evaluation.partition === "held-out";
    if (problems.length > 0)
      throw new InputError(problems.map((one) => (isHeldOut ? unquoted(one) : one)));
  } catch (error) {
    await close();
    throw error;
  }

  /** It cannot be stopped, so at the limit it is only left behind. */
  function callInline(check: CheckFunction, argument: CheckArgument): Promise<Answer> {
    return new Promise((resolve) => {
      const settle = (answer: Answer): void => {
        clearTimeout(timer);
        inlineCalls.delete(settle);
        resolve(answer);
      };
      const problem = describeEnd({ status: "timed-out", timeoutMs });
      const timer = setTimeout(settle, timeoutMs, { status: "timed-out", problem });
      inlineCalls.add(settle);
      void callFunction(check, structuredClone(argument)).then(settle);
    });
  }

  const givingUp = new GivingUp();
  const found = all.flatMap((script) => script.foundDigest ?? []);
  return {
    identity: found.length > 0 ? { imports: found } : {},
    close,
    async call({ file, name }, argument) {
      const script = scripts.get(file);
      const ask = (): Promise<Answer> =>
        givingUp.unlessGivenUp(`${file}:${name}`, argument.caseId, () =>
          script
            ? script.call({ name, argument, longIntegers: longIntegers.get(argument.caseId) })
            : callInline(inline.get(name) as CheckFunction, argument),
        );
      const answer = await (script ? script.inTurn(ask) : ask());
      signal?.throwIfAborted();
      return answer;
    },
  };
}

async function faultsOf(host: LoadedScript, tidy: (text: string) => string): Promise<Problem[]> {
  const { file, functions } = host.script;
  const loaded = await host.load();
  if (loaded.status !== "loaded") {
    const [place = { file }] = functions.values();
    const traceback = tidy(loaded.traceback);
    // A package is most often missing because another interpreter was meant.
    const by = file.endsWith(".py") ? ` by ${host.command.command}` : "";
    const how = traceback && loaded.status === "ended" ? "" : `: it ${loaded.problem}`;
    const message = `${file} could not be loaded${by}${how}${traceback && `:\n${traceback}`}`;
    return [{ ...place, rule: "script", message }];
  }
  const known = loaded.functions.filter((name) => !name.startsWith("_"));
  const verb = file.endsWith(".py") ? "has" : "exports";
  return [...functions]
    .filter(([name]) => !loaded.functions.includes(name))
    .map(([name, place]) => {
      const message = `${file} ${verb} no function ${name}; ${suggest(name, known, "functions")}`;
      return { ...place, rule: "script", message };
    });
}
