import type { LoadedEvaluation, PromptTarget } from "@plumbline/contracts";
import { memoize } from "@plumbline/helpers";
import { decodeText, InputError } from "@plumbline/io";
import { createJudgeClient } from "@plumbline/judge-client";
import { readPromptFile } from "../calls/messages.js";
import type { Prompt } from "../calls/prompt.js";
import type { Host } from "../host.js";
import type { ProjectFile } from "../process/stage.js";
import type { TestbedOptions } from "../types.js";

/** The prompts of an arm, given the file that it changes. */
export type PromptLoader = (change: ProjectFile | undefined) => Promise<Map<PromptTarget, Prompt>>;

export function createPromptLoader(
  { evaluation, location }: LoadedEvaluation,
  host: Host,
  { env, connect }: TestbedOptions,
): PromptLoader {
  const modelOf = memoize(
    async ({ model }: PromptTarget) =>
      connect?.(model) ??
      createJudgeClient({ ...model, env, directory: location.folder, role: "target" }),
  );

  async function load(target: PromptTarget, change: ProjectFile | undefined): Promise<Prompt> {
    const file = await host.read(target.file);
    if (!file) throw new InputError({ file: target.file, message: "no such file" });
    const { content } = change?.path === file.path ? change : file;
    const [original, text] = [
      decodeText(file.content, target.file),
      decodeText(content, target.file),
    ];
    return {
      ...readPromptFile(target.file, original, text),
      model: await modelOf(target),
      tools: target.tools,
      parameters: target.model.parameters,
    };
  }

  return async (change) => {
    const prompts = new Map<PromptTarget, Prompt>();
    for (const target of evaluation.targets)
      if (target.kind === "prompt") prompts.set(target, await load(target, change));
    return prompts;
  };
}
