import { readableText, type WorkedExample } from "@plumbline/contracts";
import {
  type Closing,
  excerpt,
  type Facts,
  formatInterval,
  formatPercent,
  formatPValue,
  plural,
  status,
  styled,
  type View,
} from "@plumbline/display";
import type { Confirmation } from "@plumbline/judge-calibration";
import { type Alignment, ExitCode, type RubricAlignment } from "@plumbline/runs";
import { placeOf } from "../calibration/summary.js";
import { HOW_TO_CORRECT } from "../calibration/view.js";
import type { Ending } from "../parts/outline.js";
import { describeSpending, formatShare, present } from "../parts/words.js";

/** `again` is the command as it was given, with any further words. */
type Commands = { command(...words: string[]): string; again(...words: string[]): string };

const GAP = { line: "" };

/**
 * What aligning found, and what to do next. Not adopting is a result, and no failure.
 *
 * @example
 * terminal.out.show(reportAlignment(await alignEvaluation(loaded), commands).view);
 */
export function reportAlignment(
  alignment: Alignment,
  commands: Commands,
): Omit<Ending<Alignment>, "directory"> & { view: View } {
  const { rubrics, spending, incomplete } = alignment;
  const closing = incomplete ? stopped(incomplete, commands) : closingOf(rubrics, commands);
  const facts: Facts = [["Models", describeSpending(spending) || "no request"]];
  return {
    exitCode: incomplete ? ExitCode.infrastructure : ExitCode.ok,
    summary: closing.summary,
    json: alignment,
    view: [rubrics.map(rubricView), { closing: { ...closing, facts } }],
  };
}

type Ended = Closing & { summary: string };

function stopped(summary: string, { again }: Commands): Ended {
  const items = ["The answers so far are stored, and will be reused."];
  return { tone: "warn", result: "Incomplete", summary, items, next: again() };
}

function closingOf(rubrics: RubricAlignment[], { command, again }: Commands): Ended {
  const adopted = rubrics.filter((one) => one.adopted);
  const written = [...new Set(adopted.flatMap((one) => one.written))];
  const isSaved = written.length > 0;
  const failing = rubrics.filter(({ adopted, confirmation: { before, after } }) =>
    adopted ? !after.gate.passed : !before.gate.passed,
  );
  const gates = failing.map(({ id }) => `${id} still fails the gate on the labels held back.`);
  if (adopted.length === 0) {
    const wantsLabels = failing.some(
      (one) => one.candidate || one.misses === one.doubtfulLabels.length,
    );
    return {
      tone: failing.length > 0 ? "warn" : "neutral",
      result: "Not adopted",
      summary: "no change was shown to help, so none was made",
      items: gates,
      next: command(wantsLabels ? "label" : failing.length > 0 ? "view" : "run"),
    };
  }
  const gains = adopted.map(
    ({ id, before, after }) => `${id} from ${formatPercent(before)} to ${formatPercent(after)}`,
  );
  return {
    tone: failing.length > 0 ? "warn" : "good",
    result: isSaved ? "Adopted" : "Adopted, not saved",
    summary: `agreement on the labels held back rose for ${gains.join(", ")}`,
    items: present(
      isSaved && `Saved in ${written.join(", ")}; commit these together.`,
      isSaved
        ? "The labels that were tuned on no longer measure the judge."
        : "Save it with --write, which reuses the stored answers. Copied by hand, it would be measured on the labels that it came from.",
      ...gates,
    ),
    next: isSaved ? command(failing.length > 0 ? "calibrate" : "run") : again("--write"),
  };
}

function rubricView(found: RubricAlignment): View {
  const { id, adopted, labels, confirmation, candidate, guidanceProblem } = found;
  const { before, after } = confirmation;
  const placed = labels.placedEarlier > 0 ? `; ${labels.placedEarlier} as split before` : "";
  const facts: Facts = [
    ["Labels", `${labels.tuning} to tune on, ${labels.heldBack} held back${placed}`],
    [candidate ? "Before" : "Agreement", describeStanding(before)],
    ...(candidate ? [["After", describeStanding(after)] as const] : []),
  ];
  return [
    {
      heading: [`${id}  `, adopted ? status("good", "adopted") : status("neutral", "not adopted")],
    },
    { facts },
    GAP,
    { paragraph: explain(found) },
    !!guidanceProblem && { paragraph: `No guidance was tried: ${excerpt(guidanceProblem, 300)}` },
    adopted && candidateView(found),
    doubtfulView(found),
  ];
}

function describeStanding({ agreement, gate }: Confirmation["before"]): string {
  const { rate, interval95 } = agreement;
  return `${formatPercent(rate)} (${formatShare(agreement)}; 95% interval ${formatInterval(interval95)}), which ${gate.passed ? "passes" : "fails"} the gate`;
}

function explain({ confirmation, attempt, misses, doubtfulLabels }: RubricAlignment): string {
  const { gainsNeeded } = confirmation;
  const stricter =
    attempt > 1 ? ` This is attempt ${attempt} on them, and each is held to a stricter bar.` : "";
  if ("gain" in confirmation) {
    const { gained, lost, p, threshold } = confirmation.gain;
    const test = `Of the labels held back, the change won ${gained} and lost ${lost} (${formatPValue(p)}; it takes ${threshold.toPrecision(2)} or less).${stricter}`;
    const meaning = {
      adopted: "That is more than chance.",
      "within-noise": "That may be chance. More labels would tell.",
      "one-sided": `But it gained by giving up on some labels: ${confirmation.after.gate.failures.at(-1)?.message}.`,
    };
    return `${test} ${meaning[confirmation.result]}`;
  }
  if (confirmation.result === "too-few-misses")
    return `To tell a gain from chance takes ${gainsNeeded} misses among the labels held back, on different inputs, and there are fewer.${stricter} Add labels, and align again.`;
  if (misses === 0)
    return "The judge gave no level that the tuning part's labels, with their corrections, contradict. So there is nothing to teach it.";
  if (misses === doubtfulLabels.length) return "The judge missed only labels that look wrong.";
  return `Nothing helped with the ${plural(misses, "miss", "misses")} in the tuning part. Reword the anchors, or try a stronger model.`;
}

function candidateView({ candidate }: RubricAlignment): View {
  const { guidance, examples = [] } = candidate ?? {};
  const list = examples.map(
    (one) => `${placeOf(one.source)}  level ${one.level}: "${excerpt(one.response, 80)}"`,
  );
  return [
    !!guidance && [
      { heading: "Guidance" },
      guidance.split("\n").map((paragraph) => ({ paragraph, indent: 2 })),
    ],
    list.length > 0 && [{ heading: plural(list.length, "worked example") }, { list }],
  ];
}

function doubtfulView({ doubtfulLabels: labels }: RubricAlignment): View {
  if (labels.length === 0) return undefined;
  const each = labels.map((one): View => {
    const grades = [
      styled("dim", placeOf(one.source)),
      `  label ${one.level}, judge ${one.judged}`,
    ];
    return [
      { paragraph: grades, indent: 2 },
      quote(one).map((paragraph) => ({ paragraph, indent: 4 })),
      { paragraph: styled("dim", `Judge: ${excerpt(one.reason, 500)}`), indent: 4 },
    ];
  });
  const look = labels.length === 1 ? "looks" : "look";
  return [
    { heading: `${plural(labels.length, "label")} ${look} wrong, and went untaught` },
    each,
    HOW_TO_CORRECT,
  ];
}

function quote({ input, response }: WorkedExample): string[] {
  return present(
    input !== undefined && `Input: ${excerpt(readableText(input), 200)}`,
    `"${excerpt(response, 200)}"`,
  );
}
