import type { Expectation } from "./case.js";
import type { Evaluation } from "./evaluation.js";
import type { EvaluatorSettings, Exploration, KeyMapping } from "./evaluator.js";
import type { ModelSettings } from "./target.js";

/** What an evaluator does and needs, as far as that is known without starting it. */
export type EvaluatorProfile = {
  /** Whether the user's program, agent or harness judges it, in place of a built-in scorer. */
  decides(expectation: Expectation): boolean;
  /** Another harness ran the trials, so none can be run, repeated or shared out. */
  importsTrials?: true;
  /** Set where it calls the target itself, and so cannot judge a stored output. */
  exploration?: Exploration;
  /** Its settings with another model. Left out where it picks its own. */
  withModel?(change: (model: ModelSettings) => ModelSettings): EvaluatorSettings;
};

/**
 * Says what an evaluation's evaluator does, so that no other code needs to know the kinds.
 *
 * @example
 * const agentCalls = profileOf(evaluation).exploration?.maxToolCalls ?? 0;
 */
export function profileOf({
  evaluator: settings,
  contract,
}: Pick<Evaluation, "evaluator" | "contract">): EvaluatorProfile {
  // A contract's oracles are all the evaluator's to judge. Other checks are only if a key names them.
  const decidesBy =
    (mapping: KeyMapping) =>
    ({ id, kind }: Expectation): boolean =>
      kind === "criterion" ||
      (kind === "check" && (contract !== undefined || keyOfCheck(mapping, id) !== undefined));
  switch (settings.kind) {
    case "deterministic":
      return {
        decides: () => false,
        withModel: (change) => ({ ...settings, judge: change(settings.judge) }),
      };
    case "command":
      return { decides: decidesBy(settings.mapping) };
    case "sealed-brief-agent":
      return {
        decides: decidesBy(settings.mapping),
        exploration: settings,
        withModel: (change) => ({ ...settings, agent: change(settings.agent) }),
      };
    case "records":
      return { decides: () => true, importsTrials: true };
  }
}

/** The key under which an evaluator answers for a check. */
export function keyOfCheck(mapping: KeyMapping, id: string): string | undefined {
  return Object.entries(mapping).find(
    ([, binding]) => binding.kind === "check" && binding.expectationId === id,
  )?.[0];
}
