import type { JudgeIdentity } from "@plumbline/judge-client";
import { withoutKeys } from "@plumbline/tib-data";
import * as z from "zod";

/** Names a judge in reviews and reports. Results under different names are not comparable. */
export function reviewerMethod(identity: JudgeIdentity): string {
  const { temperature, reasoningEffort, scriptDigests = [] } = identity;
  const details = [
    ...(temperature === undefined ? [] : [`temperature ${temperature}`]),
    ...(reasoningEffort ? [`reasoning effort ${reasoningEffort}`] : []),
    ...scriptDigests.map((sha256) => `script ${sha256.slice(0, 12)}`),
  ];
  const name = `${addressOf(identity)} / ${modelOf(identity)}`;
  return details.length === 0 ? name : `${name} (${details.join(", ")})`;
}

export function modelOf({ model }: JudgeIdentity): string {
  return model ?? "default";
}

export function addressOf({ endpoint, argv = [], transport }: JudgeIdentity): string {
  return endpoint ?? (hideKeys(argv.filter(Boolean).join(" ")) || transport);
}

/** A judge's name or address as it is read from a file, in which a command may hold its key. */
export const StoredJudge: z.ZodType<string, string> = z.string().transform(hideKeys);

function hideKeys(judge: string): string {
  return /^https?:\/\//i.test(judge) ? judge : withoutKeys([judge]).join("");
}
