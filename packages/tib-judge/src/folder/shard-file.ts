import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { formatShard, InputError, readJson, Shard, writeJson } from "@plumbline/io";
import type { TaskSelection } from "@plumbline/tib-data";
import * as z from "zod";
import { folderFile } from "../review-paths.js";

const ShardFile = z.object({
  version: z.literal(1),
  shard: Shard,
  task_id: z.string().nullable(),
  limit: z.int().nullable(),
  /** Whether every task of the shard has been tried. */
  finished: z.boolean(),
  failed_tasks: z.array(z.string()),
});

export type ShardFile = z.infer<typeof ShardFile>;

export async function readShardFile(folder: string): Promise<ShardFile | undefined> {
  const file = folderFile(folder, "shard");
  return existsSync(file) ? readJson(file, ShardFile) : undefined;
}

export async function checkShardFolder(folder: string, shard: Shard | undefined): Promise<void> {
  const stored = (await readShardFile(folder))?.shard;
  if (stored === undefined || (shard && formatShard(shard) === formatShard(stored))) return;
  const message = `holds shard ${formatShard(stored)}; give --shard ${formatShard(stored)}, or use a new output folder`;
  throw new InputError({ file: folder, message });
}

/** Notes that a shard has begun or, given its results, how it ended. */
export async function writeShardFile(
  folder: string,
  { shard, taskId, limit }: TaskSelection,
  lines?: readonly { task_id: string; status: string }[],
): Promise<void> {
  if (shard === undefined) return rm(folderFile(folder, "shard"), { force: true });
  const content: ShardFile = {
    version: 1,
    shard,
    task_id: taskId ?? null,
    limit: limit ?? null,
    finished: lines?.every(({ status }) => status !== "deferred") ?? false,
    failed_tasks: (lines ?? []).filter(({ status }) => status === "error").map((l) => l.task_id),
  };
  await writeJson(folderFile(folder, "shard"), content);
}
