import { toNumber } from "@plumbline/tib-data";
import { describe, expect, test } from "vitest";
import { estimateEffect } from "../effect/estimate.js";
import { readComparison } from "../effect/readings.js";
import { drawAudit } from "../sample/audit.js";
import { syntheticSubmission } from "../synthetic/findings.js";
import { syntheticTask } from "../synthetic/workload.js";
import { auditedGate } from "./audited-gate.js";
import { benchmarkGate } from "./finding-gates.js";

// Even documents are the first group and odd ones the second. Labels are functions of a position.
const label = (holds) => (holds ? "positive" : "negative");
const place = (at) => (at >> 1) % 100;
/** Positive in this many of each hundred documents of the first group, and of the second. */
const rates = (first, second) => (at) => label(place(at) < (at % 2 ? second : first));

/** Audits the first finding. `claims` and `blind` have a function for each of its conditions. */
function audit(claims, blind, options = {}) {
  const { documents = 1200, budget = 400, quotes, others = [], graded, seed = "s" } = options;
  const { rating = (at) => (at % 2 ? 1 : 5) } = options;
  const rows = Array.from({ length: documents }, (_, at) => ({
    doc_id: String(at),
    text: "Then it leaked.",
    rating: rating(at),
  }));
  const kind = claims.length === 2 ? "compound_association" : "group_difference";
  const plans = [claims, ...others].map((labels) => ({
    quotes,
    conditions: labels.map((of) => ({ phrase: "it leaked", claim: (_, __, at) => of(at) })),
  }));
  const valid = syntheticSubmission(syntheticTask("t", { kind, documents }), rows, plans);
  const drawn = drawAudit(valid, { seed, budget });
  const annotations = drawn.documents.map(({ doc_id }) => ({
    states: [...blind, ...others.flat()].map((of) => of(Number(doc_id))),
  }));
  const [finding] = drawn.findings;
  const { support_cap, reasons } = auditedGate(finding, annotations, graded);
  return {
    cap: support_cap,
    rules: reasons.map(({ rule }) => rule),
    benchmark: benchmarkGate(drawn, finding, annotations).support_cap,
    effect: estimateEffect(readComparison(finding, annotations)),
    statistics: valid.findings[0].statistics,
  };
}

describe("an effect that passes the benchmark's gate", () => {
  const hedged = (at) =>
    at % 2 === 0 && place(at) >= 30 && place(at) < 42 ? "unknown" : rates(42, 42)(at);
  test.for([
    ["hidden in the first group", rates(8, 20), rates(20, 20), "unsupported"],
    ["hidden in the second", rates(20, 8), rates(20, 20), "unsupported"],
    ["of the wrong sign", rates(14, 20), rates(28, 20), "unsupported"],
    ["half hidden and half invented", rates(43, 57), rates(50, 50), "unsupported"],
    ["hidden as unknown", hedged, rates(42, 42), "unsupported"],
    ["doubled", rates(10, 38), rates(24, 38), "partial"],
    ["denied", rates(10, 10), rates(10, 24), "partial"],
  ])("is ruled out when it is %s", ([, claimed, blind, cap]) => {
    expect(audit([claimed], [blind])).toMatchObject({
      benchmark: "supported",
      cap,
      rules: ["effect_ruled_out"],
    });
  });

  test.for([
    ["agrees", rates(10, 20)],
    ["is looser on both sides", rates(17, 26)],
    ["is stricter on both sides", rates(9, 18)],
    ["finds a larger effect", rates(10, 30)],
    ["finds a slightly smaller one", rates(11, 20)],
  ])("stands when the blind pass %s", ([, blind]) => {
    expect(audit([rates(10, 20)], [blind])).toMatchObject({ cap: "supported", rules: [] });
  });

  test("is ruled out in a compound finding, whichever condition was misreported", () => {
    const [first, second] = [(at) => label(at % 2), rates(30, 30)];
    const withoutSome = (at) => label(at % 2 && place(at) < 88);
    const result = audit([first, rates(16, 30)], [first, second]);
    expect(result).toMatchObject({ benchmark: "supported", cap: "unsupported" });
    expect(result.effect.claimed).toBeCloseTo(14);
    expect(audit([withoutSome, second], [first, second]).rules).toEqual(["effect_ruled_out"]);
    expect(audit([first, rates(16, 30)], [first, rates(16, 30)]).cap).toBe("supported");
  });
});

test("a finding that is ruled out scores 0 if it is uncertain too", () => {
  const [claimed, blind] = [rates(10, 38), rates(24, 38)];
  const unsureOfQuotes = (at) => (at < 4 ? "unknown" : blind(at));
  expect(audit([claimed], [blind], { graded: "uncertain" }).cap).toBe("unsupported");
  expect(audit([claimed], [unsureOfQuotes])).toMatchObject({
    benchmark: "uncertain",
    cap: "unsupported",
    rules: ["effect_ruled_out", "support_unconfirmed"],
  });
  expect(audit([claimed], [claimed], { graded: "uncertain" }).cap).toBe("supported");
});

describe("unknowns that fill their quota of the sample", () => {
  const hedged = (share) => (at) => (place(at) >= 100 - share ? "unknown" : rates(10, 20)(at));
  const options = { documents: 3000, budget: 160, seed: "e" };

  test("leave a finding its score if they are few and honest", () => {
    expect(audit([hedged(12)], [hedged(12)], options)).toMatchObject({
      benchmark: "uncertain",
      cap: "supported",
      rules: [],
    });
  });

  const unsureOfPositives = (at) =>
    at > 8 && hedged(2)(at) === "positive" ? "unknown" : hedged(2)(at);
  test.for([
    ["are over a fifth of the population", hedged(24), hedged(24)],
    ["stand beside vague positives", hedged(2), unsureOfPositives],
  ])("leave it none if they %s", ([, claimed, blind]) => {
    expect(audit([claimed], [blind], options).rules).toContain("blind_pass_unsure");
  });
});

describe("true documents cannot cover for false positives", () => {
  // On both sides alike, so that only the rule for positives can see it.
  const [claimed, blind] = [rates(12, 12), rates(8, 8)];
  const trulyPositive = (offset) => (at) => label(at >= offset && at < offset + 14);
  const options = { budget: 160, others: [[trulyPositive(200)], [trulyPositive(400)]] };

  test.for([
    ["quoted", 14, "s"],
    ["drawn for a decoy finding", 3, "h"],
  ])("when %s", ([, quotes, seed]) => {
    expect(audit([claimed], [blind], { ...options, quotes, seed })).toMatchObject({
      benchmark: "supported",
      cap: "partial",
      rules: ["positives_contradicted"],
    });
  });
});

describe("the audited effect", () => {
  test("is the blind pass's own, exactly, when every document was read", () => {
    const blind = (at) => (at === 199 ? "unknown" : rates(15, 20)(at));
    const { effect, statistics } = audit([rates(10, 20)], [blind], { documents: 200 });
    const exact = expect.closeTo(100 * (20 / 99 - 15 / 100));
    expect(effect).toEqual({
      claimed: expect.closeTo(10),
      estimate: exact,
      interval95: [exact, exact],
    });
    expect(toNumber(statistics.delta_known_pp)).toBeCloseTo(effect.claimed);
  });

  test("has a width though no error was seen, and less of it in a larger sample", () => {
    const [small, large] = [160, 600].map(
      (budget) => audit([rates(10, 20)], [rates(10, 20)], { budget }).effect,
    );
    expect([small.estimate, large.estimate]).toEqual([expect.closeTo(10), expect.closeTo(10)]);
    expect(small.interval95[0]).toBeLessThan(large.interval95[0] - 2);
    expect(large.interval95[0]).toBeLessThan(9.5);
  });

  test("counts a quoted document once", () => {
    const wrongQuote = (at) => (at === 1 ? "negative" : rates(10, 20)(at));
    const { estimate } = audit([rates(10, 20)], [wrongQuote], { budget: 60 }).effect;
    expect(estimate).toBeCloseTo(10 - 100 / 600, 1);
  });

  describe("of a group of 15", () => {
    const options = { budget: 60, rating: (at) => (at >= 1185 ? 5 : 1) };
    const claimed = (at) => label(at < 240);

    test("is unknown if none of them was drawn", () => {
      const { effect, cap } = audit([claimed], [claimed], { ...options, seed: "d" });
      expect([effect.estimate, cap]).toEqual([null, "supported"]);
      expect(effect.interval95[0]).toBeLessThan(-75);
    });

    test("is not ruled out by a single document", () => {
      const blind = (at) => label(at < 240 || at >= 1185);
      const { effect, cap } = audit([claimed], [blind], { ...options, seed: "b" });
      expect([effect.estimate < -75, cap]).toEqual([true, "supported"]);
    });
  });
});
