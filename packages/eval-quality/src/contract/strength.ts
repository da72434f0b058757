import type { Policy } from "@plumbline/contracts";
import type { Reason } from "../reason.js";
import { type ProbeScore, probesOf } from "./probes.js";
import { type ClassStrength, ProbeClass, type Score } from "./result.js";

type Strength = { strength: ClassStrength[]; weaknesses: Reason[]; warnings: Reason[] };

/** Any score's catch rate for each class of planted defect. Without a contract, all must be caught. */
export function strengthOf(score: Score): ClassStrength[] {
  return score.contract?.strength ?? measureStrength(probesOf(score), {}).strength;
}

/** The catch rate of each class of planted defect, against its floor. */
export function measureStrength(probes: ProbeScore[], floors: Policy["strengthFloors"]): Strength {
  const result: Strength = { strength: [], weaknesses: [], warnings: [] };
  for (const name of ProbeClass.options) {
    const members = probes.filter((probe) => probe.expects === "fail" && probe.class === name);
    if (members.length === 0 && floors[name] === undefined) continue;
    const entry = strengthOfClass(name, members, floors[name] ?? 1);
    result.strength.push(entry);

    const { caught, eligible: defects, floor } = entry;
    const defectIds = members.filter(({ state }) => state === "missed").map(({ id }) => id);
    if (defects === 0) {
      result.warnings.push({ code: "class-untested", class: name, floor });
    } else if ((defects - defectIds.length) / defects < floor) {
      // A probe that could not be scored is Invalid; it is no evidence of a weak evaluation.
      const counts = { caught, defects, defectIds };
      result.weaknesses.push({ code: "class-below-floor", class: name, floor, ...counts });
    }
  }
  return result;
}

function strengthOfClass(
  name: ProbeScore["class"],
  members: ProbeScore[],
  floor: number,
): ClassStrength {
  const eligible = members.length;
  const caught = members.filter(({ state }) => state === "caught").length;
  const rate = eligible > 0 ? caught / eligible : null;
  const basisOf = (): ClassStrength["basis"] => {
    if (rate === null) return "no-eligible-probe";
    if (!members.every(({ comparable }) => comparable)) return "not-comparable";
    return rate >= floor ? "rate-meets-floor" : "rate-below-floor";
  };
  const basis = basisOf();
  const decision = basis === "rate-meets-floor" ? "meets" : "does-not-meet";
  return { class: name, eligible, caught, rate, floor, decision, basis };
}
