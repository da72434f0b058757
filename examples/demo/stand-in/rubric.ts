import { z } from "zod";

export const RUBRIC_MARKER = "Rubrics and evidence (JSON):";

const Criterion = z.object({
  criterionId: z.string(),
  evidence: z.unknown(),
  context: z.array(z.string()).optional(),
});
const Rubric = z.object({
  rubricId: z.string(),
  scaleLevels: z.array(z.object({ level: z.number() })),
  criteria: z.array(Criterion),
});
const Request = z.object({ rubrics: z.array(Rubric) });

/** Says whether a response deserves the top level of its scale, and why. */
export type Rule = (response: string, context?: string[]) => { passes: boolean; note: string };

export const passEverything: Rule = () => ({ passes: true, note: "Looks fine to me." });

export const gradeExamples: Rule = (response, context) =>
  context ? findPeriods(response, context) : countVerdicts(response);

const findPeriods: Rule = (response, context = []) => {
  const periodsIn = (text: string): string[] => text.match(/\d+ days/g) ?? [];
  const given = context.flatMap(periodsIn);
  const unsupported = periodsIn(response).find((period) => !given.includes(period));
  const note = unsupported
    ? `The context lacks "${unsupported}".`
    : "Each period is in the context.";
  return { passes: !unsupported, note };
};

const countVerdicts: Rule = (response) => {
  const verdicts = new Set(response.toLowerCase().match(/verdict: (accepted|declined)/g));
  return { passes: verdicts.size === 1, note: `It names ${verdicts.size} verdict(s).` };
};

/** Answers the rubric judge of `tea-evaluate`. */
export function gradeRubrics(message: string, rule: Rule): object {
  const data = message.slice(message.indexOf(RUBRIC_MARKER) + RUBRIC_MARKER.length);
  const scores = Request.parse(JSON.parse(data)).rubrics.flatMap((rubric) => {
    const levels = rubric.scaleLevels.map(({ level }) => level);
    return rubric.criteria.map(({ criterionId, evidence, context }) => {
      const { passes, note } = rule(JSON.stringify(evidence ?? ""), context);
      const score = passes ? Math.max(...levels) : Math.min(...levels);
      return { rubricId: rubric.rubricId, criterionId, note, score };
    });
  });
  return { scores };
}
