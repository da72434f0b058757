import { seededRandom } from "@plumbline/judge-calibration";
import { loopbackJudge, pairShownIn } from "@plumbline/test-support";

export const casesOf = (count, columns = () => ({})) =>
  Array.from({ length: count }, (_, n) => ({ id: `c${n}`, input: `q${n}`, n, ...columns(n) }));

/** The same for one name and case in every run. */
export const luck = (name, n) => seededRandom(`${name} ${n}`)();

/** Says "right" on the cases where `isRight`, and keeps the number of each that it is asked. */
export function answering(isRight, wording = "") {
  const calls = [];
  const target = ({ columns: { n } }) => {
    calls.push(n);
    return `${isRight(n) ? "right" : "wrong"} ${n}${wording}`;
  };
  return Object.assign(target, { calls });
}

export const IS_RIGHT = { expect: { contains: "right" }, minimumPassRate: 0 };

export const CORRECT = {
  question: "Is it right?",
  levels: { 0: "No.", 1: "Yes." },
  labels: [
    { response: "right a", level: 1 },
    { response: "wrong a", level: 0 },
  ],
};

export const HELPFUL = {
  question: "Which helps more?",
  labels: [
    { input: "a", first: "right a", second: "wrong a", better: "first" },
    { input: "b", first: "wrong b", second: "right b", better: "second" },
  ],
};

export const isRight = (text) => Number(text.startsWith("right"));

/** Grades, and compares, by the worth that it gives each text. Equals go to whichever is first. */
export function judgeBy(worthOf = isRight) {
  return loopbackJudge((request) => {
    if (request.user.includes("Answers to compare")) {
      const [first, second] = ["first", "second"].map((key) => worthOf(pairShownIn(request)[key]));
      if (typeof (first + second) !== "number") return typeof first === "number" ? second : first;
      return { note: "By its worth.", better: second > first ? "second" : "first" };
    }
    const { rubrics } = JSON.parse(request.user.split("Rubrics and evidence (JSON):").at(-1));
    const [{ rubricId, criteria }] = rubrics;
    const [{ criterionId, evidence }] = criteria;
    const score = worthOf(evidence);
    return typeof score === "number"
      ? { scores: [{ rubricId, criterionId, note: "", score }] }
      : score;
  });
}
