import { codePointLength, messageForm, type Task } from "@plumbline/tib-data";
import { requestLength } from "../asking/questions.js";
import { type BlindBatch, blindBatches } from "../blind/request.js";
import { type BlindPass, readBlindFile } from "../folder/blind-file.js";
import { blindPath } from "../folder/paths.js";
import { expectedAnnotations, qualityPayload } from "../quality/request.js";
import { conditionsOf } from "../sample/audit.js";
import type { Packet, PrepareInput } from "./prepare.js";

/** The requests that a task still needs, with their sizes. */
export type Outline = {
  /** The blind pass of an earlier run. If there is one, there are no batches. */
  finished: BlindPass | undefined;
  batches: BlindBatch[];
  qualityChars: number;
  qualityBytes: number;
  largestChars: number;
};

/** Sizes every request of a task, so that one that cannot be sent is found before any is paid. */
export async function outlineTask(
  task: Task,
  drawn: Pick<Packet, "binding" | "audit" | "material">,
  { output, config, fresh, prompts }: PrepareInput,
): Promise<Outline> {
  const { audit, material } = drawn;
  const finished = fresh ? undefined : await readBlindFile(blindPath(output, task), drawn, config);
  const batches = finished ? [] : blindBatches(audit.documents, conditionsOf(audit));
  const annotations = finished?.check.annotations ?? expectedAnnotations(audit, batches);
  const quality = prompts.quality + messageForm(qualityPayload(material, audit, annotations));
  const qualityChars = codePointLength(quality);
  const blindChars = batches.map(({ payload }) => requestLength(prompts.blind, payload));
  return {
    finished,
    batches,
    qualityChars,
    qualityBytes: Buffer.byteLength(quality),
    largestChars: Math.max(qualityChars, ...blindChars),
  };
}
