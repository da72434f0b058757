import { toNumber } from "../json/value.js";
import { AXES } from "./robustness.js";
import type { CheckedFinding, ValidSubmission } from "./validate.js";

/** What a valid finding leaves unsaid, of the things that fulfilling a task requires it to read. */
export type Hint = { task_id: string; finding_id: string; unread: string[]; message: string };

/** A statistic by name. Null where it is undefined, or not one of this kind of finding. */
type Statistic = (name: string) => number | null;

type Topic = {
  name: string;
  subject: string;
  words: RegExp;
  applies(statistic: Statistic, checked: CheckedFinding): boolean;
};

const TOPICS: readonly Topic[] = [
  {
    name: "reversal",
    subject: "the reversal of its difference within strata",
    words: /revers|\bflip|opposite|other way|changes? (its )?(sign|direction)|simpson/i,
    applies: (statistic) =>
      AXES.some((axis) => {
        const overall = statistic("delta_known_pp") ?? statistic("conditional_difference_pp");
        return (overall ?? 0) * (statistic(`robustness_${axis}_standardized_delta_pp`) ?? 0) < 0;
      }),
  },
  {
    // Where no stratum can be compared, the finding has to say so.
    name: "strata",
    subject: "the difference within entities, ratings and years",
    words: /\bstrat(a|um|if)|standardi[sz]|\bwithin (each|every)|(adjust|controll)\w+ for/i,
    applies: () => true,
  },
  {
    name: "largest_stratum",
    subject: "the difference without the largest stratum",
    words: /largest|biggest|dominant/i,
    applies: (statistic) => onAxes(statistic, "drop_largest_delta_pp").length > 0,
  },
  {
    name: "concentration",
    subject: "how far its positives are concentrated",
    words: /concentrat|support.share|\bspread (over|across)|of (all |the )?(\d+ )?positives/i,
    applies: (statistic) => onAxes(statistic, "max_support_share").length > 0,
  },
  {
    name: "unknowns",
    subject: "its unknown labels",
    words: /unknown|unclear|ambiguous|undecided/i,
    applies: (statistic) =>
      ["group0_unknown_n", "group1_unknown_n", "unknown_joint_n"].some(statistic),
  },
  {
    name: "missing_metadata",
    subject: "missing metadata",
    words: /missing|\black|metadata|not recorded/i,
    applies: (statistic) => onAxes(statistic, "missing_metadata_n").some((count) => count > 0),
  },
  {
    name: "counterexamples",
    subject: "its counterexample",
    words: /counter.?example|exception/i,
    applies: (_, { finding }) => finding.evidence.some(({ role }) => role === "counterexample"),
  },
];

/**
 * Points out findings that a judge is likely to score 0 as bare contrasts. It looks for English
 * words, so it can tell that a topic is left out, but not that one is read correctly.
 */
export function findingHints({ task, findings }: ValidSubmission): Hint[] {
  return findings.flatMap((checked) => {
    const unread = unreadTopics(checked);
    if (unread.length === 0) return [];
    return {
      task_id: task.task_id,
      finding_id: checked.finding.finding_id,
      unread: unread.map(({ name }) => name),
      message: `seems to say nothing of ${unread.map(({ subject }) => subject).join("; ")}`,
    };
  });
}

function unreadTopics(checked: CheckedFinding): Topic[] {
  const { claim, scope, limitations } = checked.finding;
  const prose = [claim, scope, ...limitations].join("\n");
  const statistic: Statistic = (name) => {
    const value = checked.statistics[name] ?? null;
    return value === null ? null : toNumber(value);
  };
  return TOPICS.filter(({ applies, words }) => applies(statistic, checked) && !words.test(prose));
}

function onAxes(statistic: Statistic, suffix: string): number[] {
  return AXES.flatMap((axis) => statistic(`robustness_${axis}_${suffix}`) ?? []);
}
