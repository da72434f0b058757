import { join } from "node:path";
import { loadEvaluation } from "@plumbline/contracts";
import { formatProblem } from "@plumbline/io";
import { tempFolder, writeFiles } from "@plumbline/test-support";
import { exampleWith, WITHOUT_RUBRIC } from "@plumbline/test-support/long-form";
import { runEvaluation } from "../run/run-evaluation.js";
import { proposeTargetFindings } from "./propose.js";
import { reviewTargetFindings } from "./review.js";

const DECLINED = { decision: "declined", reason: "It is rare." };
export const ABSENT_RUN = "20200101T000000000Z-00000000";

/** Answers with its rules. Where they say `moody`, every second call says `no`. */
const TARGET = `#!/bin/sh
read -r question
echo >> "$CALLS"
if grep -q "$question moody" rules.txt && [ $(($(wc -l < "$CALLS") % 2)) = 0 ]; then echo no
else grep "^$question" rules.txt; fi
`;

export const FIXED = { "rules.txt": "open yes\nsunday yes\n" };
export const caseOf = (id, word = "yes") => ({
  id,
  input: id,
  expect: [{ id: `says-${id}`, contains: word }],
});

/** A short form whose case `sunday` fails. */
export function shop(settings = {}, files = {}) {
  const evaluation = {
    id: "shop",
    target: { command: "./shop.sh", env: ["CALLS"] },
    confinement: false,
    cases: [caseOf("open"), caseOf("sunday")],
    ...settings,
  };
  const folder = tempFolder({
    "shop.sh": TARGET,
    "rules.txt": "open yes\nsunday no\n",
    "evaluation.yaml": evaluation,
    ...files,
  });
  const edit = (more) => writeFiles(folder, { "evaluation.yaml": { ...evaluation, ...more } });
  return { ...project(folder, "shop"), edit, evaluation };
}

/** The long-form example, with one trial and no judge. */
export function quotes(...edits) {
  const quick = {
    "evaluation.json": { trials: 1, confinement: false },
    "policy/scoring-policy.json": { minimumTrialCount: 1 },
  };
  return project(exampleWith(WITHOUT_RUBRIC, quick, ...edits), "shipping-quote");
}

export function project(folder, evaluationId, name) {
  const path = name ? join(folder, `${name}.yaml`) : folder;
  const file = `${name ? `${name}.` : ""}target-findings.json`;
  const env = { PATH: process.env.PATH, CALLS: join(tempFolder(), "calls") };
  const review = async (options) => {
    const found = await reviewTargetFindings(path, await loadEvaluation(path), options);
    const texts = (all) => all.map((one) => formatProblem(one).replace(`${file}: `, ""));
    return { problems: texts(found.problems), warnings: texts(found.warnings) };
  };
  /** Writes these candidates as findings, each declined unless it says otherwise. */
  const record = (...candidates) => {
    const findings = candidates.map((candidate, index) => ({
      id: `T-00${index + 1}`,
      summary: "It answers wrongly.",
      target: { artifact: "rules.txt", change: "Correct it." },
      disposition: DECLINED,
      ...candidate,
    }));
    writeFiles(folder, { [file]: { schemaVersion: 1, evaluationId, findings } });
  };
  const propose = (options) => proposeTargetFindings(path, options);
  return {
    folder,
    env,
    review,
    record,
    propose,
    write: (files) => writeFiles(folder, files),
    async run({ partition, ...options } = {}) {
      const loaded = await loadEvaluation(path, { partition });
      const stored = await runEvaluation(loaded, { env, concurrency: 1, ...options });
      return { ...(await propose({ id: stored.manifest.invocationId, outcomes: true })), stored };
    },
    /** What `check --ready` makes of these findings. */
    ready(...candidates) {
      record(...candidates);
      return review({ ready: true });
    },
    async faults(...candidates) {
      record(...candidates);
      return (await review()).problems.join("\n");
    },
  };
}

export const CLEAN = { problems: [], warnings: [] };

export const citing = (candidate, evidence) => ({
  ...candidate,
  evidence: { ...candidate.evidence, ...evidence },
});

export const authoring = (evidence) => ({
  source: "authoring",
  evidence,
  behaviorId: null,
  severity: "low",
});

export const idsOf = ({ run, score }) => ({ run, score });

export function outcomeIn({ outcomes }, { probe, case: caseId }) {
  return outcomes.find((one) => one.probe === probe && one.case === caseId)?.outcome ?? null;
}

/** A candidate decided `this-pr`, measured from the two runs as `--outcomes` gives them. */
export function measured(candidate, before, after, changes = {}) {
  const { probe, case: caseId } = candidate.evidence;
  const cited = { probe, case: caseId };
  const measurement = {
    partitions: [{ partition: "both", before: idsOf(before), after: idsOf(after) }],
    probes: [{ ...cited, before: outcomeIn(before, cited), after: outcomeIn(after, cited) }],
    ...changes,
  };
  return { ...candidate, disposition: { decision: "this-pr", measurement } };
}
