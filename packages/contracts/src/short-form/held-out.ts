import { digestBytes } from "../digest.js";
import { askedBy, type Evaluation } from "../model/index.js";
import { furtherVariants } from "../variants.js";
import { CALL } from "./targets/subject.js";

/** Marks all of a short form as held out, so that only outcomes are shown of its runs. */
export function holdOut(evaluation: Evaluation): Evaluation {
  const cases = [evaluation, ...furtherVariants(evaluation)].flatMap((one) => one.cases);
  const ids = [
    ...cases.flatMap(({ expectations }) => expectations.map(({ id }) => id)),
    // An evaluation that is loaded for its rubrics has no cases.
    ...evaluation.criteria.map(({ key }) => key),
  ];
  const stepIds = cases.flatMap(({ steps }) => steps.map(({ id }) => id));
  return {
    ...evaluation,
    partition: "held-out",
    heldOutPlan: {
      stepIds: [...new Set([CALL, ...stepIds])],
      expectationIds: [...new Set(ids)],
      wholeCases: true,
    },
    defects: evaluation.defects.map((defect) => ({ ...defect, heldOut: true })),
  };
}

/** Covers what is sent, expected and planted. Labels and a recorded target's answers are no part. */
export function digestHeldOutCases({ cases, criteria, arms }: Evaluation): string {
  const rubrics = criteria.map(({ key, question, levels, passLevel, show = [] }) => [
    key,
    question,
    levels,
    passLevel,
    ...show,
  ]);
  const mutations = arms.flatMap(({ source }) =>
    source.kind === "mutation" ? source.mutation : [],
  );
  return digestBytes(JSON.stringify([cases.map(askedBy), rubrics, mutations]));
}
