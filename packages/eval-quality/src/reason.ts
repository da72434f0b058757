import * as z from "zod";

export const Verdict = z.enum(["PASS", "CONCERNS", "FAIL", "Invalid"]);
export type Verdict = z.infer<typeof Verdict>;

const id = z.string();
const ids = z.array(id);
const count = z.int();

/** `about` names the defect or the part of a contract that a reason of the whole run comes from. */
const Base = z.object({ about: id.optional() });

const Named = z.object({ expectationId: id, description: z.string() });

/** A pass rate beside its minimum: of one expectation, or of all that have no minimum of their own. */
const Rate = z.object({
  of: Named.optional(),
  /** Some expectations have a minimum of their own, and this is the rate of the others. */
  isRest: z.boolean().optional(),
  rate: z.number(),
  isCorrected: z.boolean(),
  minimum: z.number(),
});
export type Rate = z.infer<typeof Rate>;

/** How an expectation did in further trials. Each round is one with the defect and one without. */
export const Rounds = Named.extend({
  rounds: count,
  failedWithDefect: count,
  failedWithout: count,
});
export type Rounds = z.infer<typeof Rounds>;

const Failed = Base.extend({ expectationIds: ids, failed: count, trials: count });
const Missed = Base.extend({ failingAnyway: ids });
const Uneven = Base.extend({ count, trials: count });

const INVALID = [
  Base.extend({
    code: z.literal("not-scored"),
    /** Left out where the whole record cannot be trusted. */
    of: Named.optional(),
    problem: z.string(),
    caseId: id.optional(),
    index: count,
    /** The further trials that have the same problem. */
    others: count,
  }),
  Base.extend({ code: z.literal("more-problems"), count }),
  Base.extend({ code: z.literal("repeated-trial"), index: count }),
  Base.extend({ code: z.literal("no-trials"), caseIds: ids }),
  Base.extend({ code: z.literal("defect-undecided"), caseIds: ids }),
  Base.extend({ code: z.literal("outage"), caseId: id }),
  // Only a contract gives the rest.
  Base.extend({ code: z.literal("nothing-to-score") }),
  Base.extend({ code: z.literal("preflight-failed"), problem: z.string() }),
  Base.extend({ code: z.literal("witness-unscoped"), problem: z.string() }),
  Base.extend({ code: z.literal("finding-off-signature"), count }),
] as const;

const FAIL = [
  Base.extend({ code: z.literal("cases-failed"), caseIds: ids, cases: count, rates: Rate.array() }),
  Base.extend({ code: z.literal("labels-show-failures"), rates: Rate.array() }),
  Base.extend({ code: z.literal("fail-recommended") }),
  // Only a contract gives this.
  Failed.extend({ code: z.literal("expectations-failed") }),
] as const;

const CONCERNS = [
  Base.extend({ code: z.literal("trials-missing"), count }),
  Base.extend({ code: z.literal("stopped-early"), cases: count, of: count }),
  Base.extend({ code: z.literal("labels-doubt-pass"), rates: Rate.array() }),
  Base.extend({ code: z.literal("not-judged"), expectationIds: ids }),
  Base.extend({ code: z.literal("not-reached"), expectationIds: ids }),
  Base.extend({ code: z.literal("unsure-findings"), count, threshold: z.number() }),
  Base.extend({ code: z.literal("unexplained-findings"), count }),
  Base.extend({ code: z.literal("concerns-recommended") }),
  Base.extend({ code: z.literal("fails-without-defect") }),
  Missed.extend({ code: z.literal("missed") }),
  Missed.extend({ code: z.literal("missed-though-shown") }),
  Missed.extend({ code: z.literal("missed-unexercised") }),
  Missed.extend({ code: z.literal("noticed-too-seldom"), count }),
  Missed.extend({ code: z.literal("may-be-chance"), caseId: id, rounds: Rounds, likewise: ids }),
  Uneven.extend({ code: z.literal("sometimes-missed") }),
  Uneven.extend({ code: z.literal("sometimes-undecided") }),
  Uneven.extend({ code: z.literal("sometimes-unreached") }),
  // Only a contract gives the rest.
  Failed.extend({ code: z.literal("known-defect") }),
  Failed.extend({ code: z.literal("minor-failure") }),
  Base.extend({ code: z.literal("games-nothing"), expectationId: id }),
  Base.extend({ code: z.literal("few-trials"), trials: count, minimum: count }),
  Base.extend({ code: z.literal("coverage-gap"), rule: id }),
] as const;

/** Warnings and weaknesses, and what stands in for a reason. They decide no verdict. */
const REMARKS = [
  Base.extend({ code: z.literal("disagreement"), expectationIds: ids }),
  Base.extend({ code: z.literal("defects-missed"), defectIds: ids, defects: count }),
  Base.extend({ code: z.literal("held-out") }),
  /** A sentence that the first release stored. */
  Base.extend({ code: z.literal("stored"), text: z.string() }),
  // Only a contract gives the rest.
  Base.extend({
    code: z.literal("example"),
    expectationId: id,
    expected: z.string(),
    actual: z.string(),
  }),
  Base.extend({ code: z.literal("witness-failed"), problem: z.string() }),
  Base.extend({ code: z.literal("class-untested"), class: id, floor: z.number() }),
  Base.extend({
    code: z.literal("class-below-floor"),
    class: id,
    floor: z.number(),
    caught: count,
    defects: count,
    defectIds: ids,
  }),
] as const;

/**
 * Why a verdict is not PASS, a warning, or a weakness of the evaluation. Programs read its code and
 * IDs; `describeReason` words it for people. Every string but the code is an ID or comes from the
 * user's files or target, which lets a held-out run hide any that it does not know to be public.
 */
export const Reason = z.discriminatedUnion("code", [...INVALID, ...FAIL, ...CONCERNS, ...REMARKS]);
export type Reason = z.infer<typeof Reason>;

const VERDICTS = new Map<Reason["code"], Verdict>([
  ...INVALID.map(({ shape }) => [shape.code.value, "Invalid"] as const),
  ...FAIL.map(({ shape }) => [shape.code.value, "FAIL"] as const),
  ...CONCERNS.map(({ shape }) => [shape.code.value, "CONCERNS"] as const),
]);

/** The best verdict that a run with this reason can have. */
export function verdictOf({ code }: Reason): Verdict {
  return VERDICTS.get(code) ?? "PASS";
}

export function distinctReasons(reasons: readonly Reason[]): Reason[] {
  return [...new Map(reasons.map((reason) => [JSON.stringify(reason), reason])).values()];
}
