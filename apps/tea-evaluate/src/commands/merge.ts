import { reportRun } from "@plumbline/reports";
import { mergeShards, readMutationRun, scoreRun } from "@plumbline/runs";
import type { Context, Ending } from "../context.js";
import { type MutationFlags, presentMutation } from "./mutate.js";

export default async function merge(flags: MutationFlags, context: Context): Promise<Ending> {
  const merged = await mergeShards(context.evaluation, context.operands);
  const { manifest } = merged;
  if (manifest.command === "mutate")
    return presentMutation(await readMutationRun(merged), flags, context);
  return reportRun(await scoreRun(context.evaluation, { id: manifest.invocationId }), context);
}
