import { observationsOf, type TrialRecord, transcriptOf } from "@plumbline/contracts";
import { checkTrial } from "@plumbline/eval-quality";
import { withOmittedChecks } from "@plumbline/evaluators";
import type { TrialLog } from "@plumbline/runs";
import type { Testbed } from "@plumbline/targets";

/** Logs a harness's trials as our own would be: checked on the real text, and stored without secrets. */
export function logRecords(
  records: readonly TrialRecord[],
  { evaluation, redactor }: Testbed,
  log: TrialLog,
): void {
  const cases = new Map(evaluation.cases.map((one) => [one.id, one]));
  for (const real of records) {
    const theCase = cases.get(real.caseId);
    if (!theCase) throw new Error(`the evaluation has no case ${real.caseId}`);
    const checked = checkTrial(evaluation, theCase, real.transcript, redactor.text);
    // Paths stay as they are, since the harness's findings quote them.
    const observations = observationsOf(real.transcript).map((one) => ({
      ...redactor.json(one),
      leakedSecret: redactor.observation(one).leakedSecret,
    }));
    const shown = redactor.json(real);
    const isRedacted = shown.transcript !== real.transcript || redactor.json(theCase) !== theCase;
    const record = { ...shown, checked, transcript: transcriptOf(observations) };
    log.append({
      kind: "judged",
      ...record,
      ...(isRedacted && { redacted: true }),
      judgment: withOmittedChecks(evaluation, theCase, record),
    });
  }
}
