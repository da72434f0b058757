import { groupBy } from "@plumbline/helpers";
import { columnKey } from "@plumbline/io";
import * as z from "zod";
import { digestBytes } from "../digest.js";
import type { Json, Shown } from "../model/index.js";
import { spellingsOf } from "./same-example.js";

/** A digest of a response, and of each thing shown beside it. It holds none of their text, and no level. */
export const Fingerprint = z.object({ response: z.string() }).catchall(z.string());
export type Fingerprint = z.infer<typeof Fingerprint>;

export function fingerprintOf(response: string, { input, reference, columns }: Shown): Fingerprint {
  const named = Object.entries(columns ?? {}).map(([name, text]) => [`.${columnKey(name)}`, text]);
  const parts = Object.entries<Json | undefined>({
    input,
    reference,
    ...Object.fromEntries(named),
  }).flatMap(([name, part]) => (part === undefined ? [] : [[name, digestOf(part)]]));
  return { response: digestOf(response), ...Object.fromEntries(parts) };
}

/**
 * Whether one is among these. Beside the input, only the parts that both have are compared, so a
 * label stays itself when its file gains or loses a column.
 */
export function isAmong(all: readonly Fingerprint[]): (one: Fingerprint) => boolean {
  const byResponse = groupBy(all, ({ response }) => response);
  return (one) =>
    (byResponse.get(one.response) ?? []).some(
      (other) =>
        other.input === one.input &&
        Object.entries(one).every(([name, digest]) => (other[name] ?? digest) === digest),
    );
}

function digestOf(part: Json): string {
  return digestBytes(spellingsOf(part).at(-1) ?? "").slice(-12);
}
