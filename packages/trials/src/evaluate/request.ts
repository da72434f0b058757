import {
  type LoadedEvaluation,
  loadEvaluation,
  loadFromCode,
  type Partition,
} from "@plumbline/contracts";
import { formatPlace, makeFolder, Shard } from "@plumbline/io";
import { Selection, UsageError } from "@plumbline/runs";
import * as z from "zod";
import type { RunEvent, RunOptions } from "../lifecycle/options.js";
import type { EvaluateControls } from "./options.js";

const Text = z.string().min(1);

const Controls = z
  .object({
    folder: Text,
    file: Text,
    version: z.union([Text, z.literal(1)], { error: 'must be text, such as "2" or a commit' }),
    resume: z.union([z.boolean(), Text], { error: "must be true, or a run's ID" }),
    shard: Shard,
    caseIds: z.array(z.string()).min(1, "must name a case"),
    fresh: z.boolean(),
    reuseOutputs: z.boolean(),
    untilDecided: z.boolean(),
    margin: Selection.shape.margin.unwrap(),
    seed: Text,
    partition: z.enum(["development", "held-out"]),
    source: z.enum(["head", "working-tree"]),
    env: z.custom<NodeJS.ProcessEnv>((env) => Object(env) === env, "must be like process.env"),
    concurrency: z.int().min(1),
    maxRequests: z.int().min(0),
    signal: z.custom<AbortSignal>((one) => "aborted" in Object(one), "must be an AbortSignal"),
    onEvent: z.custom<(event: RunEvent) => void>(
      (listener) => typeof listener === "function",
      "must be a function",
    ),
  } satisfies Record<keyof EvaluateControls, z.ZodType>)
  .partial();

/** The options of `evaluate`, parted into the evaluation and the run to make of it. */
export type Request = {
  /** The file or folder beside which runs are kept, if they are. */
  home: string | undefined;
  resume: boolean | string | undefined;
  partition: EvaluateControls["partition"];
  run: RunOptions;
  load(partition?: Partition): Promise<LoadedEvaluation>;
};

export function readRequest(options: object): Request {
  if (typeof options !== "object" || options === null)
    throw new UsageError('the options must be an object, as in { file: "evaluation.yaml" }');
  const { data, error } = Controls.safeParse(options);
  if (error) {
    const faults = error.issues.map(({ path, message }) => `${formatPlace(path)}: ${message}`);
    throw new UsageError(faults.join("\n"));
  }
  const { folder, file, version: written, resume, partition, ...run } = data;
  if (folder && file) throw new UsageError("runs go beside the file, so leave folder out");
  const home = folder ?? file;
  const [sharing] = Object.entries({ resume, shard: run.shard, reuseOutputs: run.reuseOutputs })
    .filter(([, value]) => value)
    .map(([key]) => key);
  if (sharing && !home) throw new UsageError(`${sharing} needs a folder, where runs are kept`);
  if (folder) makeFolder(folder);

  const version = typeof written === "string" ? written : undefined;
  const otherKeys = Object.keys(Controls.shape);
  const keys = Object.fromEntries(
    Object.entries(options).filter(
      ([key, value]) => value !== undefined && !otherKeys.includes(key),
    ),
  );
  return {
    home,
    resume,
    partition,
    run,
    async load(chosen = partition) {
      if (file && Object.keys(keys).length === 0)
        return loadEvaluation(file, { partition: chosen });
      const loaded = await loadFromCode(keys, {
        folder,
        file,
        version,
        otherKeys,
        partition: chosen,
      });
      const { checks, variants = new Map(), ...first } = loaded.functions ?? {};
      const target = [first, ...variants.values()].some((one) => one.target);
      // Reused outputs are checked anew, so there only the target must be the same.
      const restsOnFunction = target || (checks?.inline.size && sharing !== "reuseOutputs");
      if (!sharing || version || !restsOnFunction) return loaded;
      throw new UsageError(
        `${sharing} needs a version, since nothing else shows that a function is unchanged; give every run one as text, such as version: "1" or a commit`,
      );
    },
  };
}
