import * as z from "zod";

/** Part `index` of `count`, counted from 1 as CI job matrices do. */
export type Shard = { index: number; count: number };

const MAX_SHARDS = 1_000;

export const Shard: z.ZodType<Shard> = z
  .object({ index: z.int().min(1), count: z.int().min(1).max(MAX_SHARDS) })
  .refine(({ index, count }) => index <= count, "the shard's index exceeds its count");

export function formatShard({ index, count }: Shard): string {
  return `${index}/${count}`;
}

/** Gives the shards work in turn, by its position, from 0. Without a shard, all of it is owned. */
export function shardOwns(shard: Shard | undefined, position: number): boolean {
  return shard === undefined || position % shard.count === shard.index - 1;
}

/** What keeps these outputs from being each shard of one split exactly once. */
export function shardProblems(
  parts: readonly { file: string; shard: Shard | undefined }[],
): { file: string; message: string }[] {
  const first = parts.find(({ shard }) => shard !== undefined);
  const count = first?.shard?.count ?? 0;
  const seen = new Map<number, string>();
  const problems = parts.flatMap(({ file, shard }) => {
    if (shard === undefined) return [{ file, message: "was not made with --shard" }];
    const name = `is shard ${formatShard(shard)}`;
    if (shard.count !== count) {
      return [{ file, message: `${name}, but ${first?.file} is one of ${count}` }];
    }
    const twin = seen.get(shard.index);
    if (twin !== undefined) return [{ file, message: `${name}, and so is ${twin}` }];
    seen.set(shard.index, file);
    return [];
  });
  const missing = Array.from({ length: count }, (_, position) => position + 1)
    .filter((index) => !seen.has(index))
    .map((index) => formatShard({ index, count }));
  if (first === undefined || missing.length === 0) return problems;
  const message = `is one of ${count} shards; missing: ${missing.join(", ")}`;
  return [...problems, { file: first.file, message }];
}
