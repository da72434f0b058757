import type { Program } from "@plumbline/contracts";
import type { Blocked } from "@plumbline/sandbox";

/** Names what was blocked, with the line of `file` that would allow it beside the hosts that are listed. */
export function describeBlocked(
  { named, hasUnnamed }: Blocked,
  { egress }: Program,
  file: string,
): string | undefined {
  if (named.length === 0 && !hasUnnamed) return undefined;
  const addresses = named.map(({ host, port }) => `${host}:${port}`).join(", ");
  const all = [...egress, ...(named.length > 0 ? named : [{ host: "HOST", port: 443 }])];
  const [place, line] = !file.endsWith(".json")
    ? ["under `target`", `network: [${all.map(({ host, port }) => `${host}:${port}`).join(", ")}]`]
    : ["in its registry entry", `"egress": ${JSON.stringify(all)}`];
  const what = addresses || "an address that cannot be told from here";
  return `The sandbox blocked the target from reaching ${what}. To allow that, write ${place}:\n${line}`;
}
