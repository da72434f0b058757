import { existsSync } from "node:fs";
import { join } from "node:path";
import { count, sum } from "@plumbline/helpers";
import { readJson } from "@plumbline/io";
import * as z from "zod";
import type { DistinctGroups } from "./split.js";

export const PROPOSALS_FILE = "proposals.json";

const StoredProposals = z.object({
  version: z.literal(1),
  /** A digest of the judge, the seed and the groups' names. */
  key: z.string(),
  conditions: z.array(z.object({ inclusion: z.string(), exclusion: z.string() })),
  dropped: z.int(),
  /** The digests of the texts that the proposer read. None is ever measured. */
  read: z.array(z.string()),
});

export type StoredProposals = z.infer<typeof StoredProposals>;

/** Proposals serve again while the groups hold all that they were made from, whatever was added. */
export async function readProposals(
  folder: string,
  key: string,
  { corpus, groups }: DistinctGroups,
): Promise<StoredProposals | undefined> {
  const file = join(folder, PROPOSALS_FILE);
  if (!existsSync(file)) return undefined;
  const stored = await readJson(file, StoredProposals);
  const read = new Set(stored.read);
  const held = groups.map(({ positions }) =>
    count(positions, (position) => read.has(corpus.digest(position))),
  );
  return stored.key === key && sum(held) === read.size ? stored : undefined;
}
