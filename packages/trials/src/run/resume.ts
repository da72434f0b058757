import { isDeepStrictEqual } from "node:util";
import { findRun, type Manifest, type RunFolder, Selection, UsageError } from "@plumbline/runs";
import type { RunControls } from "../lifecycle/options.js";

/** A run keeps the choices that it began with. Any that are given again must be the same. */
export type ResumeOptions = RunControls & Partial<Selection> & { id?: string };

export async function findResumable(
  path: string,
  command: Manifest["command"],
  options: ResumeOptions,
): Promise<{ earlier: RunFolder; selection: Selection }> {
  const earlier = await findRun(path, {
    id: options.id,
    commands: [command],
    shard: options.shard,
  });
  await earlier.verifyEvidence();
  const selection = Selection.parse(earlier.manifest);
  const changed = Selection.keyof().options.filter(
    (key) => options[key] !== undefined && !isDeepStrictEqual(options[key], selection[key]),
  );
  if (changed.length > 0) {
    const { invocationId } = earlier.manifest;
    throw new UsageError(
      `run ${invocationId} began with another choice of ${changed.join(" and ")}; resume it without that flag, or start a new run`,
    );
  }
  return { earlier, selection };
}
