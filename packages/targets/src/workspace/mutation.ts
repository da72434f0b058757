import type { ArmSource } from "@plumbline/contracts";
import { InputError } from "@plumbline/io";

export type MutationSource = Extract<ArmSource, { kind: "mutation" }>;

/** A file's bytes with the mutation applied. `content` is `undefined` where targets get no such file. */
export function mutate(content: Buffer | undefined, source: MutationSource): Buffer {
  const { file, find, replace } = source.mutation;
  const refuse = (message: string): InputError =>
    new InputError({ ...source.declaredIn, rule: "mutation-operator", message });
  if (!content) {
    throw refuse(
      `${file} is not among the files that the target is given; name a regular file under the ` +
        "project root that is not ignored, uncommitted, provisioned or part of the evaluation",
    );
  }
  // Git on Windows checks text out with CRLF, while `find` stays as it was written.
  const needsCrlf = !content.includes(find) && content.includes("\r\n");
  const bytes = (text: string): Buffer =>
    Buffer.from(needsCrlf ? text.replace(/\r?\n/g, "\r\n") : text);

  const sought = bytes(find);
  const [at, ...others] = occurrences(content, sought);
  if (at === undefined || others.length > 0) {
    const found = at === undefined ? "does not occur" : `occurs ${others.length + 1} times`;
    // It is not quoted, since the mutation may be held out.
    throw refuse(`\`find\` ${found} in ${file}; it must occur exactly once`);
  }
  return Buffer.concat([
    content.subarray(0, at),
    bytes(replace),
    content.subarray(at + sought.length),
  ]);
}

/** Overlapping ones count. */
function occurrences(content: Buffer, sought: Buffer): number[] {
  const found: number[] = [];
  let at = content.indexOf(sought);
  for (; at !== -1 && at < content.length; at = content.indexOf(sought, at + 1)) found.push(at);
  return found;
}
