import { relative } from "node:path";
import { excerpt, plural, status } from "@plumbline/display";
import { totalSpending } from "@plumbline/runs";
import { runTier, type Tier, type TierResult } from "@plumbline/trials";
import type { Context, Ending } from "../context.js";
import type { Headline } from "../report/files.js";
import { reportRun } from "../report/run/report-run.js";
import { labelOfCheck, reportTier } from "../report/tier.js";
import { type RunFlags, runOptionsOf } from "../run-flags.js";
import { withProgress } from "../views/progress.js";
import { describeSpending } from "../views/spending.js";

export default async function ci(
  flags: RunFlags & { tier: Tier },
  context: Context,
): Promise<Ending> {
  const result = await withProgress("ci", context, (controls) =>
    runTier(context.evaluation, flags.tier, { ...runOptionsOf(flags), ...controls }),
  );
  const { directory, tier, checks, exit, runs } = result;
  const reported = await Promise.all(
    runs.map(async (run) => ({ run, ...(await reportRun(run, context)) })),
  );
  const failing = checks.find((check) => check.exit !== 0);
  const cause = reported.find(({ run }) => run.directory === failing?.runDirectory);
  const headline = { ...headlineOf(result), next: cause?.headline.next };
  const page = await reportTier(result, headline);

  const { out } = context.terminal;
  out.line();
  out.table(
    ["Check", "Result", "Detail"],
    checks.map((check) => {
      const label = labelOfCheck(check);
      return [check.id, status(label.tone, label.status), excerpt(check.details[0] ?? "", 300)];
    }),
  );
  const facts = [
    ["Models", describeSpending(totalSpending(runs.map(({ manifest }) => manifest.spending)))],
    ["Target", describeSpending(totalSpending(runs.map((run) => run.targetSpending)))],
    ["Report", relative(".", cause?.page ?? page)],
  ] as const;
  // The table has given each check's first line.
  const items = itemsOf(result, 1);
  out.closing({ ...headline, items, facts: facts.filter(([, value]) => value) });
  const json = { tier, checks, runDirectory: directory };
  return { exitCode: exit, summary: headline.summary, directory, json };
}

function headlineOf(result: TierResult): Headline {
  const { tier, checks, exit } = result;
  if (checks.length === 0)
    return { tone: "warn", result: "Nothing ran", summary: `no check is on ${tier}`, items: [] };
  const passed = checks.filter((check) => check.exit === 0).length;
  return {
    tone: exit === 0 ? "good" : "bad",
    result: exit === 0 ? "Passed" : "Failed",
    summary: `${passed} of ${plural(checks.length, "check")} passed on ${tier}`,
    items: itemsOf(result, 0),
  };
}

function itemsOf({ checks }: TierResult, firstLine: number): string[] {
  const failed = checks.filter(({ exit }) => exit !== 0);
  return [
    ...failed.flatMap(({ id, details }) =>
      details.slice(firstLine).map((text) => `${id}: ${text}`),
    ),
    ...checks.flatMap(({ id, warnings }) => warnings.map((warning) => `${id}: ${warning}`)),
  ];
}
