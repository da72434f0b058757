import { excerpt, type JunitCase, type JunitSuite } from "@plumbline/display";
import type { CaseScore, ProbeScore } from "@plumbline/eval-quality";
import type { Run } from "@plumbline/runs";
import { describeFailure } from "../../views/run-headline.js";
import { probesThatExpect } from "../../views/run-tally.js";
import { labelOfCase, passes, STATES } from "../../views/states.js";
import type { SummaryTable } from "../summary.js";

/** A test for each case, probe, preflight check and trial that could not run. */
export function suitesOf(run: Run): JunitSuite[] {
  const controls = probesThatExpect(run, "pass");
  const checks = (run.preflight?.checks ?? []).map(
    ({ kind, probeId, operationId, outcome, reason = outcome }): JunitCase => ({
      name: [kind, probeId ?? operationId].filter(Boolean).join(" "),
      problem: outcome === "failed" ? { kind: "failure", message: reason } : undefined,
    }),
  );
  const open = run.openTrials.map(
    ({ caseId, armId, index, problem }): JunitCase => ({
      name: `${caseId} on ${armId}, trial ${index}`,
      problem: { kind: "error", message: `could not run: ${excerpt(problem, 500)}` },
    }),
  );
  return [
    run.evaluation.form === "short"
      ? { name: "cases", cases: controls.flatMap(({ cases }) => cases.map(testOfCase)) }
      : { name: "controls", cases: controls.map(testOfProbe) },
    { name: "defects", cases: probesThatExpect(run, "fail").map(testOfProbe) },
    { name: "preflight", cases: checks },
    { name: "trials", cases: open },
  ];
}

export function problemTable(suites: JunitSuite[]): SummaryTable {
  const rows = suites.flatMap(({ name: suite, cases }) =>
    cases.flatMap(({ name, problem }) => (problem ? [[suite, name, problem.message]] : [])),
  );
  return { title: "What did not pass", columns: ["In", "Name", "Problem"], rows };
}

function failureLines({ trials }: CaseScore): string[] {
  return trials.flatMap(({ index, failures }) =>
    failures.map((one) => `trial ${index}, ${one.expectationId}: ${describeFailure(one, 300)}`),
  );
}

function testOfCase(score: CaseScore): JunitCase {
  if (passes(score)) return { name: score.caseId };
  const [first] = score.trials.flatMap(({ failures }) => failures);
  const message = [labelOfCase(score).status, first && describeFailure(first)].filter(Boolean);
  const details = failureLines(score).join("\n");
  return {
    name: score.caseId,
    problem: { kind: kindOf(score), message: message.join(": "), details },
  };
}

function testOfProbe(probe: ProbeScore): JunitCase {
  const { probeId, state, heldOut, description, reasons, expects, cases } = probe;
  const name = heldOut ? `${probeId} (held out, ${probe.class})` : probeId;
  if (passes(probe)) return { name };
  const message = `${STATES[state].status}: ${excerpt(description, 200)}`;
  const details = [...reasons, ...(expects === "pass" ? cases.flatMap(failureLines) : [])];
  return { name, problem: { kind: kindOf(probe), message, details: details.join("\n") } };
}

function kindOf({ state }: CaseScore | ProbeScore): "error" | "failure" {
  return state.endsWith("-error") ? "error" : "failure";
}
