import { dirname, join } from "node:path";
import { type Closing, excerpt, formatCommand, plural } from "@plumbline/display";
import type { Problem, Shard } from "@plumbline/io";
import type {
  FileVerdict,
  Hint,
  MergedSubmissions,
  RunResult,
  ValidSubmission,
} from "@plumbline/tib-data";
import { judgeNext, tibCommand, validateNext } from "./next-steps.js";
import { type Screen, warnings } from "./screen.js";

const HINT =
  'A bare contrast is valid, but scores 0. Say in the claim or limitations what these checks mean for it: see "What earns a score" in docs/tib-participants.md.';

/** The rules about statistics and offsets, which `tib complete` works out. */
const COMPUTABLE = ["N1", "N2", "E3"];

/** `again` is the command that tries the failed tasks once more. */
export function runScreen(
  { completed, reused, failed, attempts }: RunResult,
  { data, output, shard }: { data: string; output: string; shard?: Shard },
  again: string,
): Screen {
  const next = shard
    ? formatCommand(
        "tib",
        "merge",
        "--data",
        data,
        "--output",
        "submissions",
        output,
        "OTHER_SHARDS",
      )
    : judgeNext({ data, submissions: output });
  return {
    details: warnings(new Set(attempts.flatMap(({ blocked = [] }) => blocked))),
    closing: {
      tone: failed === 0 ? "good" : "bad",
      result: failed === 0 ? "DONE" : "FAILED",
      summary: `${completed} completed, ${reused} reused, ${failed} failed`,
      items: attempts.flatMap((one) =>
        one.status === "failed" ? `${one.task_id}: ${excerpt(one.error, 200)}` : [],
      ),
      facts: [
        ["Submissions", output],
        [failed === 0 ? "Logs" : "Output and faults", join(output, "logs")],
      ],
      next: failed === 0 ? next : again,
    },
  };
}

export function mergedSubmissionsScreen(
  { submissions, shards, failed }: MergedSubmissions,
  { data, output }: { data: string; output: string },
): Screen {
  return {
    closing: {
      tone: failed > 0 ? "warn" : "good",
      result: "MERGED",
      summary: `${plural(submissions, "submission")} from ${plural(shards, "shard")}, in ${output}.`,
      items: failed > 0 ? [`the agent failed on ${plural(failed, "task")}`] : [],
      next: judgeNext({ data, submissions: output }),
    },
  };
}

export function completeScreen(
  { findings, task }: ValidSubmission,
  hints: readonly Hint[],
  { data, output }: { data: string; output?: string },
): Screen {
  const summary = `${plural(findings.length, "finding")} for ${task.task_id}`;
  return { closing: valid(summary, hints, output && validateNext(data, dirname(output))) };
}

type Validated = { data: string; path: string };

export function validFileScreen(
  { findings }: ValidSubmission,
  hints: readonly Hint[],
  { data, path }: Validated,
): Screen {
  const next = judgeNext({ data, submissions: dirname(path) });
  return { closing: valid(plural(findings.length, "finding"), hints, next) };
}

export function invalidFileScreen(problems: readonly Problem[], validated: Validated): Screen {
  return { closing: invalid(plural(problems.length, "fault"), problems, validated) };
}

export function validatedFolderScreen(
  verdicts: readonly FileVerdict[],
  counts: { valid: number; invalid: number; missing: number },
  { data, path }: Validated,
): Screen {
  const summary = `${counts.valid} valid, ${counts.invalid} invalid, ${counts.missing} missing`;
  const problems = verdicts.flatMap((verdict) => verdict.problems);
  if (problems.length > 0) return { closing: invalid(summary, problems, { data, path }) };
  const hints = verdicts.flatMap((verdict) => verdict.hints);
  return { closing: valid(summary, hints, judgeNext({ data, submissions: path })) };
}

/** The hints say what may still keep a valid submission from scoring. */
function valid(summary: string, hints: readonly Hint[], next: string | undefined): Closing {
  const items = hints.map(
    ({ task_id, finding_id, message }) => `${task_id} ${finding_id} ${message}`,
  );
  const facts: Closing["facts"] = hints.length > 0 ? [["Hint", HINT]] : [];
  return { tone: "good", result: "VALID", summary, items, facts, next };
}

function invalid(
  summary: string,
  problems: readonly Problem[],
  { data, path }: Validated,
): Closing {
  const draft = problems.find(({ rule = "" }) => COMPUTABLE.includes(rule))?.file;
  const next = draft
    ? tibCommand("complete", { data, draft, output: draft })
    : validateNext(data, path);
  return { tone: "bad", result: "INVALID", summary, next };
}
