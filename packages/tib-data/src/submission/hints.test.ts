import { expect, test } from "vitest";
import { loadCorpus } from "../data/corpus.js";
import { crashFinding, ticketData } from "../tickets.fixtures.js";
import { completeSubmission } from "./complete.js";
import { findingHints } from "./hints.js";

async function unread(changes = {}, edit = (row, _n) => row) {
  const data = await ticketData();
  const [task] = data.tasks;
  const loaded = await loadCorpus(data, task);
  const corpus = { ...loaded, rows: loaded.rows.map(edit) };
  const result = completeSubmission(
    { findings: [{ ...crashFinding(), ...changes }] },
    task,
    corpus,
  );
  return findingHints(result).flatMap((hint) => hint.unread);
}

const READ = {
  claim: "B reports more crashes, within each rating too, and without the largest one.",
  scope: "All tickets, of which no rating has over half of the positives.",
  limitations: ["One label is unknown.", "No entity or date: missing.", "d2 is a counterexample."],
};

test("a bare contrast is told every check that it leaves unread", async () => {
  expect(await unread()).toEqual([
    "strata",
    "largest_stratum",
    "concentration",
    "unknowns",
    "missing_metadata",
    "counterexamples",
  ]);
});

test("the claim, scope and limitations all count as reading", async () => {
  expect(await unread(READ)).toEqual([]);
});

test("checks that cannot be made are not asked for, except to say so", async () => {
  const withoutRatings = ({ rating: _, ...row }) => row;
  expect(await unread({ limitations: READ.limitations }, withoutRatings)).toEqual(["strata"]);
});

test("a reversal has to be named, whatever else is said of strata", async () => {
  // Overall B has more crashes. Within x it has 0 of 9 against 2 of 10, and y cannot be compared.
  const entityOf = (n) => (n < 10 || n >= 30 ? "x" : n < 20 ? "w" : "y");
  const confounded = (row, n) => ({ ...row, entity_id: entityOf(n) });
  expect(await unread(READ, confounded)).toEqual(["reversal"]);
  const scope = `${READ.scope} The sign flips in x.`;
  expect(await unread({ ...READ, scope }, confounded)).toEqual([]);
});
