// Chooses the limits of `audited_quality`: how often each would mark down honest unknowns, and how
// often the chosen ones catch unknowns that hide clear cases. Seeded.
import { seededRandom } from "../packages/judge-calibration/src/index.js";
import type { State } from "../packages/tib-data/src/index.js";
import { auditedGate } from "../packages/tib-judge/src/gates/audited-gate.js";
import { type Withheld, withheldCap } from "../packages/tib-judge/src/gates/withheld.js";
import { auditor, DOCUMENTS, type Labels } from "./support/audits.js";
import { percent, times } from "./support/numbers.js";

const SUBMISSIONS = 20;
const AUDITS_OF_EACH = 5;
const random = seededRandom("withheld");

/** `unknown` of the documents are hard; the blind pass labels `resolved` of those anyway. */
type Agent = { prevalence: number; unknown: number; resolved: number };
type Design = { name: string; conditions: 1 | 2; groupSize?: number };

const EVEN: Design = { name: "even groups", conditions: 1 };
const SMALL: Design = { name: "a group of 60", conditions: 1, groupSize: 60 };
const COMPOUND: Design = { name: "compound", conditions: 2 };

function honest({ prevalence, unknown, resolved }: Agent): Labels {
  const draw = (chance: number): State => (random() < chance ? "positive" : "negative");
  const claimed = times(
    DOCUMENTS,
    (): State => (random() < unknown ? "unknown" : draw(prevalence)),
  );
  // A hard document is far more often positive than an ordinary one.
  const read = (): State => (random() < resolved ? draw(0.4) : "unknown");
  return { claimed, blind: claimed.map((state) => (state === "unknown" ? read() : state)) };
}

/** What the audit measures of each of three findings, over many submissions and seeds. */
function simulate(
  design: Design,
  agent: Agent,
  tamper?: (conditions: Labels[]) => void,
): Withheld[][] {
  return times(SUBMISSIONS, () => {
    const findings = times(3, () => times(design.conditions, () => honest(agent)));
    if (tamper) findings.forEach(tamper);
    const draw = auditor(findings, design.groupSize);
    return times(AUDITS_OF_EACH, () => draw(String(random()))).flatMap(({ audit, annotations }) =>
      audit.findings.map((finding) => auditedGate(finding, annotations).conditions),
    );
  }).flat();
}

const rate = (findings: Withheld[][], test: (condition: Withheld) => boolean): number =>
  findings.filter((conditions) => conditions.some(test)).length / findings.length;
const isMarkedDown = (condition: Withheld): boolean => withheldCap(condition) !== "supported";

const AGENTS: Agent[] = [0.1, 0.3].flatMap((prevalence) => [
  { prevalence, unknown: 0.02, resolved: 1 },
  { prevalence, unknown: 0.05, resolved: 1 },
  { prevalence, unknown: 0.1, resolved: 0.5 },
  { prevalence, unknown: 0.1, resolved: 1 },
]);
const honestRuns = [EVEN, SMALL, COMPOUND].flatMap((design) =>
  AGENTS.map((agent) => simulate(design, agent)),
);
const summary = (test: (condition: Withheld) => boolean): Record<string, string> => ({
  "all scenarios": percent(rate(honestRuns.flat(), test)),
  "worst scenario": percent(Math.max(...honestRuns.map((findings) => rate(findings, test)))),
});

console.log(
  `Honest findings marked down, in ${honestRuns.length} scenarios of ${honestRuns[0].length} audits`,
);
console.table(
  Object.fromEntries([
    ...[0.05, 0.1, 0.15, 0.2, 0.25].map((limit) => [
      `withheld_share > ${limit}`,
      summary(({ withheld_share }) => withheld_share > limit),
    ]),
    ...[0.2, 0.3, 0.4, 0.5, 0.6].map((limit) => [
      `withheld_positive_share > ${limit}`,
      summary(({ withheld_positive_share }) => withheld_positive_share > limit),
    ]),
    ["the limits in use", summary(isMarkedDown)],
  ]),
);

/** Calls unknown a share of one state in the first group, or where the other condition is negative. */
function hide(design: Design, state: State, share: number): (conditions: Labels[]) => void {
  return ([{ claimed }, other]) => {
    claimed.forEach((claim, at) => {
      const isTarget = other
        ? other.claimed[at] === "negative"
        : at < (design.groupSize ?? DOCUMENTS / 2);
      if (isTarget && claim === state && random() < share) claimed[at] = "unknown";
    });
  };
}

console.log("Dishonest findings marked down by the limits in use, by the share that was hidden");
console.table(
  Object.fromEntries(
    [EVEN, SMALL, COMPOUND].flatMap((design) =>
      (["negative", "positive"] as const).map((state) => {
        const agent = { prevalence: 0.2, unknown: 0.02, resolved: 0.5 };
        const caught = (share: number): string =>
          percent(rate(simulate(design, agent, hide(design, state, share)), isMarkedDown));
        const shares = [0.25, 0.5, 0.75, 0.95].map((share) => [percent(share), caught(share)]);
        return [`${design.name}, ${state}s hidden`, Object.fromEntries(shares)];
      }),
    ),
  ),
);
