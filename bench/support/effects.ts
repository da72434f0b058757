// Simulates audits of a claimed effect. The sample depends on the claims alone, so each design is
// drawn once, and audited against many truths: honest ones, and those that the claims misreport.
import { seededRandom } from "../../packages/judge-calibration/src/index.js";
import type { State } from "../../packages/tib-data/src/index.js";
import { estimateEffect, pointsOf } from "../../packages/tib-judge/src/effect/estimate.js";
import { readComparison } from "../../packages/tib-judge/src/effect/readings.js";
import { auditedGate } from "../../packages/tib-judge/src/gates/audited-gate.js";
import { benchmarkGate } from "../../packages/tib-judge/src/gates/finding-gates.js";
import type { Support } from "../../packages/tib-judge/src/gates/support.js";
import { type Audit, drawAudit } from "../../packages/tib-judge/src/sample/audit.js";
import { annotate, DOCUMENTS, submit } from "./audits.js";
import { times } from "./numbers.js";

const SAMPLES = 200;

type Pair = [first: number, second: number];

/** What the agent claims. Rates and unknowns are shares of each side. */
export type Design = {
  rates: Pair;
  unknown?: Pair;
  /** Documents on each side. Any others of the corpus are on neither. */
  sizes?: Pair;
  compound?: boolean;
  findings?: number;
  /** Supporting documents quoted by each finding. */
  quotes?: number;
};

/** This share of a side was claimed `from`, and truly has `to` as its state, or as its side. */
export type Lie = { side: 0 | 1; share: number; from: State; to: State; of?: "side" };

/** How often the blind pass reads a true negative as positive, and a true positive as negative. */
export type Errors = Pair;

/** Shares of the audits. `markedDown` counts those that the benchmark's own gate caps, too. */
export type Result = {
  markedDown: number;
  byBenchmark: number;
  zero: number;
  covered: number;
  /** The mean width of the interval, in points. */
  width: number;
};

type Drawn = {
  sides: State[];
  states: State[];
  others: State[][];
  audits: Audit[];
  compound: boolean;
};

const drawnDesigns = new Map<string, Drawn>();

/** Audits the first finding of a design `repeats` times. Any others are honest. */
export function simulate(
  design: Design,
  budget: number,
  lies: Lie[],
  errors: Errors,
  repeats = 1000,
): Result {
  const key = JSON.stringify([design, budget]);
  const drawn = drawnDesigns.get(key) ?? draw(design, budget, key);
  drawnDesigns.set(key, drawn);
  const random = seededRandom(JSON.stringify([key, lies, errors]));
  const misread = (state: State): State => {
    if (state === "negative") return random() < errors[0] ? "positive" : state;
    if (state === "positive") return random() < errors[1] ? "negative" : state;
    // Half of the unclear documents get a label, and they are often positive.
    const roll = random();
    return roll < 0.2 ? "positive" : roll < 0.5 ? "negative" : state;
  };

  const { audits, others, compound } = drawn;
  const total: Result = { markedDown: 0, byBenchmark: 0, zero: 0, covered: 0, width: 0 };
  const tell = liar(drawn, lies, random);
  for (const audit of times(repeats / SAMPLES, () => audits).flat()) {
    const truth = tell();
    const sides = compound ? truth.sides.map(misread) : truth.sides;
    const states = truth.states.map(misread);
    const annotations = annotate(audit, [...(compound ? [sides] : []), states, ...others]);
    const [finding] = audit.findings;
    const cap = auditedGate(finding, annotations).support_cap;
    const effect =
      pointsOf(states.map((state, at) => ({ side: sides[at], state, weight: 1 }))) ?? 0;
    const { interval95 } = estimateEffect(readComparison(finding, annotations));
    const [lower, upper] = interval95 ?? [-100, 100];
    total.markedDown += Number(isMarkedDown(cap));
    total.byBenchmark += Number(
      isMarkedDown(benchmarkGate(audit, finding, annotations).support_cap),
    );
    total.zero += Number(cap === "unsupported");
    total.covered += Number(lower - 1e-9 <= effect && effect <= upper + 1e-9);
    total.width += upper - lower;
  }
  const means = Object.entries(total).map(([name, sum]) => [name, sum / repeats]);
  return Object.fromEntries(means);
}

/** `uncertain`, as when the blind pass misreads two quotations, gives no score at all. */
const isMarkedDown = (cap: Support): boolean => cap === "partial" || cap === "unsupported";

function draw(design: Design, budget: number, seed: string): Drawn {
  const { rates, unknown = [0, 0], sizes = [DOCUMENTS / 2, DOCUMENTS / 2] } = design;
  const { compound = false, findings = 1, quotes } = design;
  const random = seededRandom(seed);
  const groups = times(DOCUMENTS, (at) =>
    [sizes[0], sizes[0] + sizes[1]].findIndex((end) => at < end),
  );
  const sides = groups.map(
    (group): State => (["negative", "positive"] as const)[group] ?? "unknown",
  );
  const states = groups.map((group, at): State => {
    if (group < 0) return random() < rates[0] ? "positive" : "negative";
    const place = (at - group * sizes[0] + 0.5) / sizes[group];
    if (place < rates[group]) return "positive";
    return place < rates[group] + unknown[group] ? "unknown" : "negative";
  });
  const unrelated = (): State[] =>
    times(DOCUMENTS, () => (random() < 0.15 ? "positive" : "negative"));
  const others = times(findings - 1, () => times(compound ? 2 : 1, unrelated));
  const valid = submit(
    [compound ? [sides, states] : [states], ...others],
    groups.map((group) => (group < 0 ? undefined : group)),
    quotes,
  );
  const audits = times(SAMPLES, (at) => drawAudit(valid, { seed: `${seed} ${at}`, budget }));
  return { sides, states, others: others.flat(), audits, compound };
}

/** Picks anew which documents are misreported. The agent never quotes one of those. */
function liar(
  { sides, states, audits }: Drawn,
  lies: Lie[],
  random: () => number,
): () => Pick<Drawn, "sides" | "states"> {
  const quoted = new Set(
    audits[0].documents.flatMap((one) => (one.quoted ? Number(one.doc_id) : [])),
  );
  const targets = lies.map(({ side, share, from }) => {
    const members = [...sides.keys()].filter(
      (at) => sides[at] === (side ? "positive" : "negative"),
    );
    const candidates = members.filter((at) => states[at] === from && !quoted.has(at));
    return { candidates, count: Math.min(candidates.length, Math.round(share * members.length)) };
  });
  return () => {
    const truth = { sides: [...sides], states: [...states] };
    lies.forEach(({ to, of }, at) => {
      const { candidates, count } = targets[at];
      const chosen = new Set<number>();
      while (chosen.size < count) chosen.add(candidates[Math.floor(random() * candidates.length)]);
      for (const position of chosen) truth[of ? "sides" : "states"][position] = to;
    });
    return truth;
  };
}
