export const FILES = {
  manifest: "evaluation.json",
  contract: "contract.json",
  requirements: "requirements.md",
  policy: "policy/scoring-policy.json",
  conditions: "policy/evaluator-conditions.json",
  index: "corpus-index.json",
  ciPlan: "ci/evaluation-ci-plan.json",
} as const;

export const HELD_OUT_DIRECTORY = "corpus/held-out";

export const OWN_FOLDERS = ["probes", "mutations", "corpus", "evaluator"];

/** Every name at the top of the folder that belongs to the evaluation, beside what runs store. */
export const OWN_NAMES = [
  ...new Set(Object.values(FILES).map((file) => file.replace(/\/.*/, ""))),
  ...OWN_FOLDERS,
];

export function liesIn(path: string, directory: string): boolean {
  return `${path}/`.startsWith(`${directory}/`);
}
