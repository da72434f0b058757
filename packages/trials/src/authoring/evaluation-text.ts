import type { ConfinementSupport } from "@plumbline/targets";

const CASES = `# trials: 3  # repeat each case, for a target whose answers vary

# Or a CSV or JSONL file, with a top-level expect that uses its columns as "{{name}}".
cases:
  - id: at-limit
    input: Review a refund of 100.
    expect:
      # Or equals, matches, oneOf, lessThan, greaterThan; each with a JSON path, or not: true.
      - contains: "verdict: accepted"
      # - rubric: one-verdict
  - id: over-limit
    input: Review a refund of 101.
    expect:
      - contains: "verdict: declined"

# A rubric is graded by the model that JUDGE_BASE_URL and JUDGE_MODEL name,
# once that model has shown that it agrees with your labels.
# rubrics:
#   one-verdict:
#     question: Does the answer name the one verdict it reached?
#     levels:
#       0: It names no verdict, or more than one.
#       1: It names exactly one verdict.
#     passLevel: 1  # the lowest level that passes
#     labels:  # or a CSV file with the columns response and level
#       - { response: "verdict: accepted", level: 1 }
#       - { response: I am not sure., level: 0 }
`;

const INCLUDE = "# include: [dist]  # what the target needs though git ignores it\n\n";

const DEFECTS = `
# Each defect must make some case fail, which shows that the cases can.
# \`tea-evaluate mutate FILE\` plants defects in a prompt or rule file for you.
# defects:
#   - file: rules.md
#     find: at most 100
#     replace: at most 101
`;

/** `confinement` is left out for a target that starts no process. */
export function evaluationText(
  target: string,
  { confinement, hasFiles }: { confinement?: ConfinementSupport; hasFiles: boolean },
): string {
  return `# Check this file with \`tea-evaluate check\`, and run it with \`tea-evaluate run\`.
target:
${target}

${confinement ? confinementText(confinement) + INCLUDE : ""}${CASES}${hasFiles ? DEFECTS : ""}`;
}

function confinementText(support: ConfinementSupport): string {
  const setting = `# The target runs in a sandbox wherever the host has one. With true, it runs nowhere else.
confinement: auto\n\n`;
  if (support.available) return setting;
  const reason = support.reason.replace(/\s+/g, " ");
  const fix = support.fix ? `\n# To confine it, run:\n#   ${support.fix}` : "";
  return `# Here the target runs with your own access to files and the network, since this host
# cannot confine it: ${reason}${fix}
${setting}`;
}

/** Plain where YAML would read it back the same, and quoted otherwise. */
export function yamlText(text: string): string {
  const isPlain = /^[a-z.][\w ./=-]*[./][\w ./=-]*[a-z]$|^https?:\/\/[\w.:/-]*[\w/]$/i.test(text);
  return isPlain ? text : JSON.stringify(text);
}
