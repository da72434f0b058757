import {
  type Case,
  digestJson,
  type Evaluation,
  type JsonObject,
  type Judgment,
  profileOf,
} from "@plumbline/contracts";
import { wordingOf } from "@plumbline/runs";

/** An evaluation with the identity of the evaluator that judges it. */
type Judging = { evaluation: Evaluation; identity: JsonObject };

/**
 * Whether a user's program or agent would be asked exactly what an earlier release asked it. Its
 * brief holds the digest of the cases. No earlier release told it of penalties.
 */
export function isJudgedAlike(then: Judging, now: Judging): boolean {
  const asked = ({ evaluation: { evaluator, criteria }, identity }: Judging): string =>
    digestJson([identity, evaluator, criteria.map(wordingOf)]);
  const hasPenalties = now.evaluation.criteria.some(({ penalties }) => penalties.length > 0);
  return !hasPenalties && asked(then) === asked(now);
}

/** What that program or agent said in a judgment, which no store of answers holds. */
export function evaluatorsPart(
  { dispositions, findings, ...rest }: Judgment,
  evaluation: Evaluation,
  { expectations }: Case,
): Judgment | undefined {
  const ids = expectations.filter(profileOf(evaluation).decides).map(({ id }) => id);
  if (ids.length === 0) return undefined;
  const isOwn = ({ expectationId: id }: { expectationId: string | null }): boolean =>
    id === null || ids.includes(id);
  return { ...rest, dispositions: dispositions.filter(isOwn), findings: findings.filter(isOwn) };
}
