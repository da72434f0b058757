import * as z from "zod";
import { repeated } from "../faults.js";
import { breaks } from "./parse.js";

export const Slug = z
  .string()
  .regex(/^[a-z0-9]+(?:-[a-z0-9]+)*$/, "must be lower-case words joined by hyphens: refund-check");

export const EnvName = z
  .string()
  .regex(/^[A-Za-z_][A-Za-z0-9_]*$/, "must be a variable's name, such as API_KEY");

export const Digest = z
  .string()
  .regex(/^sha256:[0-9a-f]{64}$/, 'must be "sha256:" and 64 lower-case hex digits');

/** A run's ID: its start in UTC, and eight random digits. */
export const INVOCATION_ID = /^\d{8}T\d{9}Z-[0-9a-f]{8}$/;

export const Money = z
  .string()
  .regex(/^(?:0|[1-9]\d*)(?:\.\d+)?$/, 'must be an amount in a string, such as "0.25"');

export const Prose = z.string().regex(/\S/, "must not be blank");
export const Milliseconds = z
  .int()
  .min(1)
  .max(2 ** 31 - 1);
export const Share = z.number().min(0).max(1);
export const Count = z.int().min(0);

export const Tier = z.enum(["pr", "merge", "scheduled", "release"]);
export type Tier = z.infer<typeof Tier>;

export const JsonPointer = z
  .string()
  .regex(/^(?:\/(?:[^~/]|~[01])*)*$/, "must be a JSON pointer, such as /items/0");

export function isSafePath(path: string): boolean {
  return (
    !/^[A-Za-z]:|[\\\p{Cc}\p{Bidi_Control}]/u.test(path) &&
    path.split("/").every((segment) => !["", ".", ".."].includes(segment))
  );
}

export const UNSAFE_PATH = "must be a relative path with / between names, and no . or .. segment";
export const SafePath = z.string().refine(isSafePath, UNSAFE_PATH);

export function numberedId(prefix: string): z.ZodString {
  const pattern = new RegExp(`^${prefix}-\\d{3,}$`);
  return z
    .string()
    .refine((id) => pattern.test(id), breaks("id-pattern", `must look like ${prefix}-001`));
}

export function setOf<T extends z.ZodType>(member: T): z.ZodArray<T> {
  return z
    .array(member)
    .refine((values) => repeated(values).length === 0, breaks("schema", "must not repeat a value"));
}

/** The stamps on a stored artifact. Nothing reads them, so all may be left out. */
export function lineage<const Version extends number>(
  version: Version,
): {
  schemaVersion: z.ZodOptional<z.ZodLiteral<Version>>;
  parentDigest: z.ZodOptional<z.ZodNullable<z.ZodString>>;
  revisionCount: z.ZodOptional<z.ZodInt>;
} {
  return {
    schemaVersion: z.literal(version).optional(),
    parentDigest: Digest.nullish(),
    revisionCount: Count.optional(),
  };
}
