import { realpath } from "node:fs/promises";
import { dirname } from "node:path";
import { type Faults, fault } from "../faults.js";
import type { Folder } from "../folder.js";
import type { EvaluatorSettings, JsonObject, KeyMapping, ModelSettings } from "../model/index.js";
import { modelFaults } from "../schemas/model-settings.js";
import { digestEvaluator, programFaults } from "./files.js";
import { loadFrameworks } from "./frameworks.js";
import { MAPPING_FILE } from "./mapping.js";
import type { EvaluatorBlock, EvaluatorQualification } from "./schema.js";

/** What the rest of an evaluation gives its evaluator. Each kind takes what it needs. */
export type EvaluatorContext = {
  /** The file that holds the `evaluator` block. */
  declaredIn: string;
  judge: ModelSettings;
  qualification: EvaluatorQualification | undefined;
  mapping: KeyMapping;
  brief: JsonObject;
  maxToolCalls: number;
  contractDigest: string;
  labelsDigest: string | undefined;
};

/** Flags that would hand a sealed agent its tools, settings or earlier sessions again. */
const UNSEALING_FLAG =
  /^(?:--|-[cr]|--(?:tools|allowed-?tools|mcp-config|settings|setting-sources|add-dir|plugin-dir|agents?|continue|resume|session-id|fork-session|from-pr|chrome|ide|permission-(?:mode|prompt-tool)|(?:allow-)?dangerously-skip-permissions))(?:=|$)/i;

/** Reads the evaluator's own files. What is wrong with them is reported to `folder`. */
export async function loadEvaluator(
  folder: Folder,
  block: EvaluatorBlock,
  context: EvaluatorContext,
): Promise<EvaluatorSettings> {
  const { declaredIn, mapping, brief } = context;
  folder.report(declaredIn, blockFaults(block, context));
  switch (block.kind) {
    case "deterministic":
      return { kind: block.kind, judge: context.judge };
    case "command": {
      folder.report(declaredIn, await programFaults(folder, block.command, "evaluator.command"));
      const frameworks = await loadFrameworks(folder, block.timeoutMs);
      const digest = await digestEvaluator(folder, declaredIn, [block.command, MAPPING_FILE]);
      return { ...block, mapping, frameworks, digest, brief };
    }
    case "sealed-brief-agent": {
      const { kind, ...agent } = block;
      const { maxToolCalls, qualification = { attempts: 2, minimumAgreement: 1 } } = context;
      return { kind, agent, mapping, maxToolCalls, qualification, brief };
    }
    case "records": {
      if (!(await canBeOwnDirectory(folder, block.records))) {
        const message = `${block.records} must be a directory here, reached through no link`;
        folder.report(declaredIn, [fault("evaluator", "evaluator.records", message)]);
      }
      const { contractDigest, labelsDigest } = context;
      return { kind: block.kind, folder: block.records, brief, contractDigest, labelsDigest };
    }
  }
}

function* blockFaults(block: EvaluatorBlock, { qualification }: EvaluatorContext): Faults {
  const place = "evaluatorQualification";
  if (block.kind !== "sealed-brief-agent") {
    if (qualification) yield fault("evaluator", place, "only applies to a sealed-brief-agent");
    return;
  }
  if (!qualification) {
    yield fault("evaluator", place, 'is required, such as {"attempts": 3, "minimumAgreement": 1}');
  }
  yield* modelFaults(block, "evaluator", "evaluator");
  for (const flag of block.agentArgs?.filter((argument) => UNSEALING_FLAG.test(argument)) ?? []) {
    yield fault("evaluator", "evaluator.agentArgs", `${flag} would unseal the agent; remove it`);
  }
}

/** It may be missing, since a harness loads the evaluation before it writes its first record. */
async function canBeOwnDirectory(folder: Folder, directory: string): Promise<boolean> {
  const stats = await folder.stat(directory);
  if (!stats) return directory !== "." && canBeOwnDirectory(folder, dirname(directory));
  if (!stats.isDirectory()) return false;
  return (await realpath(folder.resolve(directory))) === folder.resolve(directory);
}
