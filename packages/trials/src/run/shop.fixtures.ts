import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type LoadOptions, loadEvaluation } from "@plumbline/contracts";
import { tempFolder } from "@plumbline/test-support";
import { type Edits, exampleWith } from "@plumbline/test-support/long-form";
import { preflightEvaluation } from "./preflight-evaluation.js";
import { runEvaluation } from "./run-evaluation.js";

/** The example's program as a quick script. `extra` may change `fee`, knowing `total` and `call`. */
export const program = (extra = ""): Edits => ({
  "../bin/quote.mjs": `#!/bin/sh
read -r request
echo "$request" >> "$CALLS"
total=\${request#*:}; total=\${total%?}
case $total in *[!0-9]*) echo '{"status":"refused"}'; exit;; esac
call=$(grep -c ":$total}" "$CALLS")
if [ "$total" -ge 50 ]; then fee=0; else fee=5; fi
${extra}
echo "{\\"status\\":\\"quoted\\",\\"fee\\":$fee}"
`,
});

const QUICK: Edits = {
  ...program(),
  "evaluation.json": { trials: 1, confinement: false, "registry.0.environmentKeys": ["CALLS"] },
  "policy/scoring-policy.json": { minimumTrialCount: 1 },
  "mutations/M-001.mutation.json": { operator: { find: "-ge 50", replace: "-gt 50" } },
};

export const NO_DEFECT: Edits = { "probes/P-003.probe.json": null };

export const ciPlan = (tier: string, ...ids: string[]): Edits => ({
  "ci/evaluation-ci-plan.json": {
    checks: ids.map((id) => ({ kind: "evaluate", id, placement: { tier } })),
  },
});

/** The long-form example, whose target logs its calls. */
export function shop(...edits: Edits[]) {
  const folder = exampleWith(QUICK, ...edits);
  const log = join(tempFolder(), "calls");
  const options = { env: { PATH: process.env.PATH, CALLS: log }, concurrency: 1 };
  return {
    folder,
    options,
    calls: () => (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n").length : 0),
    preflight: async (load?: LoadOptions) =>
      preflightEvaluation(await loadEvaluation(folder, load), options),
    run: async (load?: LoadOptions, more = {}) =>
      runEvaluation(await loadEvaluation(folder, load), { ...options, ...more }),
  };
}

export const HELD_OUT_PLAN = "corpus/held-out/plan.json";

/** Holds out the defect, with a step and an oracle of its own. */
export const SPLIT: Edits = {
  "evaluation.json": {
    heldOutProbes: ["P-003"],
    heldOutCoverageExclusions: { "B-002": "A refusal has one form." },
    partitionPlan: { developmentOnlySteps: ["at-limit"], heldOutPlan: HELD_OUT_PLAN },
  },
  [HELD_OUT_PLAN]: {
    interactionPlan: [
      {
        stepId: "secret",
        interfaceId: "shop",
        operationId: "quote",
        inputBinding: { stdin: { total: { literal: 50 } } },
      },
    ],
    oracles: [
      {
        id: "O-101",
        check: {
          op: "equality",
          operands: [{ pointer: "/interactions/secret/stdout/fee" }, { literal: 0 }],
        },
      },
    ],
    behaviorOracles: { "B-001": ["O-101"] },
  },
};
