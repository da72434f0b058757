import { setTimeout } from "node:timers/promises";
import { reportStatus } from "@plumbline/reports";
import { readStatus } from "@plumbline/runs";
import type { Context, Ending } from "../context.js";

const FOLLOW_EVERY_MS = 2_000;

type Flags = { run?: string; follow?: boolean };

export default async function status(flags: Flags, context: Context): Promise<Ending> {
  const { terminal, evaluation, signal } = context;
  let current = await readStatus(evaluation, { id: flags.run });
  while (flags.follow && current.state === "running") {
    terminal.err.line(reportStatus(current).progress);
    await setTimeout(FOLLOW_EVERY_MS, undefined, { signal });
    current = await readStatus(evaluation, { id: current.invocationId });
  }
  return reportStatus(current, context);
}
