import {
  badge,
  bullets,
  excerpt,
  formatPercent,
  type JunitCase,
  type JunitSuite,
  plural,
  type Section,
  table,
  trialMarks,
} from "@plumbline/display";
import { describeReason, outcomeStateOf } from "@plumbline/eval-quality";
import { preflightFault, preflightReasons, type Run } from "@plumbline/runs";
import type { Headline } from "../parts/outline.js";
import { worstFirst } from "../parts/table.js";
import type { CommandOf } from "../parts/words.js";
import { STATES } from "./summary.js";

const PREFLIGHT_TONES = { satisfied: "good", failed: "bad", exempt: "neutral" } as const;

/** The stages that prove a contract and its evaluator. An everyday run has none of them. */
export function contractSections(run: Run): (Section | undefined)[] {
  return [qualificationSection(run), gapsSection(run), preflightSection(run)];
}

export function contractWarnings({ manifest, preflight }: Run): string[] {
  return [
    ...manifest.refused.map(({ probeId, reason }) => `${probeId} was refused: ${reason}`),
    ...preflightReasons(preflight, "exempt"),
  ];
}

export function whyContractStopped(
  { preflight, qualification }: Run,
  again: CommandOf,
): Pick<Headline, "summary" | "items" | "next"> {
  if (qualification && !qualification.passed) {
    const items = qualification.probes
      .filter(({ agreement }) => agreement < qualification.minimumAgreement)
      .map(({ probeId, attempts }) => {
        const right = attempts.filter(({ agrees }) => agrees).length;
        return `${probeId}: right in ${right} of ${plural(attempts.length, "attempt")}`;
      });
    const summary = "the evaluating agent gets probes with a known answer wrong";
    return { summary, items, next: again("run") };
  }
  const items = preflightReasons(preflight, "failed").map((reason) => excerpt(reason, 400));
  const summary =
    preflightFault(preflight)?.summary ?? "the target cannot be measured, so no trial ran";
  return { summary, items, next: again("preflight") };
}

export function preflightSuite({ preflight }: Run): JunitSuite {
  const cases = (preflight?.checks ?? []).map(
    ({ kind, probeId, operationId, outcome, reason = outcome }): JunitCase => ({
      name: [kind, probeId ?? operationId].filter(Boolean).join(" "),
      problem: outcome === "failed" ? { kind: "failure", message: reason } : undefined,
    }),
  );
  return { name: "preflight", cases };
}

function preflightSection({ preflight }: Run): Section | undefined {
  if (!preflight) return undefined;
  const rows = worstFirst(preflight.checks, ({ outcome }) => PREFLIGHT_TONES[outcome]).map(
    ({ kind, outcome, probeId, operationId, reason }) => [
      badge(PREFLIGHT_TONES[outcome], outcome),
      kind,
      [probeId ?? operationId, reason].filter(Boolean).join(": "),
    ],
  );
  return {
    title: "Preflight",
    note: "Calls that show that the target can be measured, and that each defect applies.",
    body: table(["Result", "Check", "About"], rows),
  };
}

function qualificationSection({ qualification }: Run): Section | undefined {
  if (!qualification) return undefined;
  const rows = qualification.probes.map(({ probeId, agreement, attempts }) => [
    probeId,
    trialMarks(
      attempts.map(({ attempt, agrees, outcome }) => ({
        tone: agrees ? "good" : "bad",
        label: `Attempt ${attempt}: ${STATES[outcomeStateOf(outcome)].status}`,
      })),
    ),
    formatPercent(agreement),
    bullets([...new Set(attempts.flatMap(({ reasons }) => reasons.map(describeReason)))]),
  ]);
  return {
    title: "Evaluator qualification",
    note: `On each probe with a known answer, the agent must be right in ${formatPercent(qualification.minimumAgreement)} of its attempts.`,
    body: table(["Probe", "Attempts", "Right", "Why not"], rows),
  };
}

function gapsSection({ score }: Run): Section | undefined {
  if (!score?.contract?.gaps.length) return undefined;
  const rows = score.contract.gaps.map(({ rule, severity, advice, waiverId }) => [
    rule,
    waiverId ? badge("neutral", `waived by ${waiverId}`) : badge("warn", severity),
    advice,
  ]);
  return {
    title: "Coverage gaps",
    note: "Rules of good coverage that the contract does not meet.",
    body: table(["Rule", "Severity", "To close it"], rows),
  };
}
