import type { JudgeIdentity } from "@plumbline/judge-client";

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
  return endpoint ?? (argv.filter(Boolean).join(" ") || transport);
}
