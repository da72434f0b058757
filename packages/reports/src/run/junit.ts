import { excerpt, type JunitCase, type JunitSuite } from "@plumbline/display";
import type { Table } from "../parts/table.js";
import { preflightSuite } from "./contract.js";
import { describeFailureAt, type Item, nameOfTrial, type RunSummary } from "./summary.js";

/** A test for each case, defect, preflight check and trial that could not run. */
export function suitesOf({ run, cases, terms, defects }: RunSummary): JunitSuite[] {
  const open = run.openTrials.map(
    (trial): JunitCase => ({
      name: `${trial.caseId}, ${nameOfTrial(trial, run.evaluation)}`,
      problem: { kind: "error", message: `could not run: ${excerpt(trial.problem, 500)}` },
    }),
  );
  return [
    { name: terms.suite, cases: cases.map(testOf) },
    { name: "defects", cases: defects.map(testOf) },
    preflightSuite(run),
    { name: "trials", cases: open },
  ];
}

export function problemTable(suites: JunitSuite[]): Table {
  const rows = suites.flatMap(({ name: suite, cases }) =>
    cases.flatMap(({ name, problem }) => (problem ? [[suite, name, problem.message]] : [])),
  );
  return { title: "What did not pass", columns: ["In", "Name", "Problem"], rows };
}

function testOf(item: Item): JunitCase {
  const { id, passed, status, about, heldOut, kind, reasons, failures } = item;
  const name = heldOut && kind ? `${id} (held out, ${kind.class})` : id;
  if (passed) return { name };
  const [first] = failures;
  const failed = first ? describeFailureAt(status, first) : status;
  const message = about ? `${status}: ${excerpt(about, 200)}` : failed;
  const lines = failures.map((one) => describeFailureAt(`trial ${one.trial}`, one, 300));
  const details = [...reasons, ...lines].join("\n");
  return { name, problem: { kind: item.isError ? "error" : "failure", message, details } };
}
