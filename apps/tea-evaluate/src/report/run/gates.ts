import {
  badge,
  bullets,
  excerpt,
  formatPercent,
  rowList,
  type Section,
  table,
  trialMarks,
} from "@plumbline/display";
import type { Run } from "@plumbline/runs";
import { STATES, worstFirst } from "../../views/states.js";
import { quoter } from "../quote.js";

const PREFLIGHT_TONES = { satisfied: "good", failed: "bad", exempt: "neutral" } as const;

export function openTrialsSection({ openTrials }: Run): Section | undefined {
  if (openTrials.length === 0) return undefined;
  const quote = quoter(openTrials.length, "trials.jsonl");
  const rows = openTrials.map(({ caseId, armId, index, problem }) => ({
    tone: "warn" as const,
    status: "not run",
    title: caseId,
    preview: excerpt(problem, 140),
    aside: `${armId}, trial ${index}`,
    details: quote(problem),
  }));
  return {
    title: "Trials that could not run",
    note: "They count neither for the target nor against it. Resuming tries them again.",
    body: rowList("trials", rows),
  };
}

export function preflightSection({ preflight }: Run): Section | undefined {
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

export function qualificationSection({ qualification }: Run): Section | undefined {
  if (!qualification) return undefined;
  const rows = qualification.probes.map(({ probeId, agreement, attempts }) => [
    probeId,
    trialMarks(
      attempts.map(({ attempt, agrees, outcome }) => ({
        tone: agrees ? "good" : "bad",
        label: `Attempt ${attempt}: ${STATES[outcome].status}`,
      })),
    ),
    formatPercent(agreement),
    bullets([...new Set(attempts.flatMap(({ reasons }) => reasons))]),
  ]);
  return {
    title: "Evaluator qualification",
    note: `On each probe with a known answer, the agent must be right in ${formatPercent(qualification.minimumAgreement)} of its attempts.`,
    body: table(["Probe", "Attempts", "Right", "Why not"], rows),
  };
}

export function gapsSection({ score }: Run): Section | undefined {
  if (!score?.gaps.length) return undefined;
  const rows = score.gaps.map(({ rule, severity, advice, waiverId }) => [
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
