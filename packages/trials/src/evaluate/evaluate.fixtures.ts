import { loopbackJudge } from "@plumbline/test-support";

export const LABELS = [
  { response: "Yes, thank you.", level: 1 },
  { response: "No, thank you.", level: 1 },
  { response: "Yes.", level: 0 },
  { response: "Go away.", level: 0 },
];

export const POLITE = {
  question: "Is it polite?",
  levels: { 0: "No.", 1: "Yes." },
  labels: LABELS,
};

/** A sound judge finds a text polite if it says "thank". */
export function politeJudge(grade = (evidence) => Number(evidence.includes("thank"))) {
  return loopbackJudge(({ user }) => {
    const { rubrics } = JSON.parse(user.split("Rubrics and evidence (JSON):").at(-1));
    const [{ rubricId, criteria }] = rubrics;
    const [{ criterionId, evidence }] = criteria;
    return { scores: [{ rubricId, criterionId, note: "By its thanks.", score: grade(evidence) }] };
  });
}

export const echo = ({ input }) => input;

/** Holds of any answer that is not "bad", and so of none at all. */
export const LENIENT = { cases: [{ id: "a", input: "x" }], expect: { not: { contains: "bad" } } };
