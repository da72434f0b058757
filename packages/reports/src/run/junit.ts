import { excerpt, type JunitCase, type JunitSuite } from "@plumbline/display";
import type { Table } from "../parts/table.js";
import { present } from "../parts/words.js";
import { preflightSuite } from "./contract.js";
import { describeFailure, type Item, type RunSummary } from "./summary.js";

/** A test for each case, defect, preflight check and trial that could not run. */
export function suitesOf({ run, cases, noun, defects }: RunSummary): JunitSuite[] {
  const open = run.openTrials.map(
    ({ caseId, armId, index, problem }): JunitCase => ({
      name: `${caseId} on ${armId}, trial ${index}`,
      problem: { kind: "error", message: `could not run: ${excerpt(problem, 500)}` },
    }),
  );
  return [
    { name: noun === "case" ? "cases" : "controls", cases: cases.map(testOf) },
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
  const cause = about ? excerpt(about, 200) : failures[0] && describeFailure(failures[0]);
  const lines = failures.map(
    (one) => `trial ${one.trial}, ${one.expectationId}: ${describeFailure(one, 300)}`,
  );
  const message = present(status, cause).join(": ");
  const details = [...reasons, ...lines].join("\n");
  return { name, problem: { kind: item.isError ? "error" : "failure", message, details } };
}
