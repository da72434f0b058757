import { formatCommand } from "@plumbline/display";
import { comparisonScreen } from "@plumbline/reports/tib";
import { compareReports } from "@plumbline/tib-judge";
import type { Context, Ending } from "../handler.js";

type Flags = { repeatA?: string[]; repeatB?: string[] };

export default async function compare(flags: Flags, { operands, json }: Context): Promise<Ending> {
  const a = [...operands.slice(0, 1), ...(flags.repeatA ?? [])];
  const b = [...operands.slice(1), ...(flags.repeatB ?? [])];
  const comparison = await compareReports(a, b);
  if (json) return { line: comparison, ...comparisonScreen(comparison, { a, b }) };

  const { tasks, coverage, audited_quality: audited, quality } = comparison;
  const measure = audited ? "audited_quality" : "quality";
  const { paired_tasks, difference, interval, p, result } = audited ?? quality;
  const line = { tasks, paired_tasks, difference, interval, p, coverage, measure, result };
  const next = formatCommand("tib", ...process.argv.slice(2), "--json");
  return { line, ...comparisonScreen(comparison, { a, b }, next) };
}
