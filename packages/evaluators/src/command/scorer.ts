import { isDeepStrictEqual } from "node:util";
import { type LoadedEvaluation, observationsOf, profileOf } from "@plumbline/contracts";
import { usesOf } from "../criteria.js";
import { EvaluatorError, type EvaluatorOptions, type SettingsOf } from "../evaluator.js";
import { judgmentOf, keyOfCriterion, mappedChecks } from "../rows/judgment.js";
import { readRows } from "../rows/schema.js";
import type { Scorer } from "../scorer.js";
import { shownRubric, submissionOf } from "../submission.js";
import { probeFrameworks } from "./frameworks.js";
import { askProgram, homeOf } from "./program.js";

/** Hands each trial to the user's program, which is told nothing of arms, probes or labels. */
export async function commandScorer(
  { evaluation, location }: LoadedEvaluation,
  settings: SettingsOf<"command">,
  options: EvaluatorOptions,
): Promise<Scorer> {
  const { command, args, timeoutMs, environmentKeys, mapping, brief, digest } = settings;
  const home = homeOf(location.folder, environmentKeys, options);
  const frameworks = await probeFrameworks(home, settings.frameworks);

  return {
    identity: { command, args, digest, frameworks },
    needs: { slot: true, retries: true },
    answers: profileOf(evaluation).decides,

    async score(testCase, transcript, { criteria, beforeAsking }) {
      await beforeAsking?.();
      const request = {
        sealedBrief: brief,
        observations: observationsOf(transcript),
        input: testCase.input,
        reference: testCase.reference,
        columns: testCase.rubricColumns,
        rubrics: criteria.map((criterion) => ({
          key: keyOfCriterion(mapping, criterion),
          ...shownRubric(
            submissionOf(criterion, usesOf(criterion, testCase)[0], testCase, transcript),
          ),
        })),
      };
      const answer = await askProgram(
        home,
        { command, args, timeoutMs, input: `${JSON.stringify(request)}\n` },
        (printed) => readRows(printed, { mapping, criteria: evaluation.criteria }),
      );
      if (!isDeepStrictEqual(await probeFrameworks(home, settings.frameworks), frameworks)) {
        throw new EvaluatorError("a framework of the evaluator was reinstalled during the run");
      }
      if (answer.rows.length === 0 && mappedChecks(mapping, testCase).length > 0) {
        throw new EvaluatorError(`${command} printed no rows, so it judged nothing`);
      }
      const rows = answer.rows.map((row) => ({ ...row, comment: home.redact(row.comment ?? "") }));
      return judgmentOf(mapping, testCase, criteria, { ...answer, rows });
    },
  };
}
