import { toNumber } from "@plumbline/tib-data";
import { expect, test } from "vitest";
import { drawAudit } from "../sample/audit.js";
import { syntheticSubmission } from "../synthetic/findings.js";
import { PHRASES, syntheticRows } from "../synthetic/rows.js";
import { stateOf } from "../synthetic/rule-judge.js";
import { syntheticTask } from "../synthetic/workload.js";
import { auditedGate } from "./audited-gate.js";

test("quoting truly unclear documents does not cover for clear ones passed off as unknown", () => {
  const [phrase] = PHRASES;
  const rows = syntheticRows(4000, 20, "quoted");
  const isLow = (row) => toNumber(row.rating) <= 2;
  const claim = (truth, row) => (truth === "negative" && isLow(row) ? "unknown" : truth);
  const task = syntheticTask("t", { documents: rows.length });
  const valid = syntheticSubmission(task, rows, [{ conditions: [{ phrase, claim }] }]);
  const unclear = rows.filter((row) => isLow(row) && stateOf(row.text, phrase) === "unknown");
  for (const { doc_id } of unclear.slice(0, 10)) {
    valid.submission.findings[0].evidence.push({ doc_id, role: "context" });
  }

  const { documents, findings } = drawAudit(valid, { seed: "s", budget: 60 });
  const annotations = documents.map(({ text }) => ({ states: [stateOf(text, phrase)] }));
  const { support_cap, conditions } = auditedGate(findings[0], annotations);
  expect(conditions[0].withheld_share).toBeGreaterThan(0.6);
  expect(support_cap).toBe("unsupported");
});
