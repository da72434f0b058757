import * as z from "zod";
import { type Check, Json, parseEvidencePointer } from "../model/index.js";
import { Count, Slug } from "./vocabulary.js";

const POINTER_FORM = "/interactions/<step>/<channel>, such as /interactions/run/stdout/total";

function isWellFormed(pointer: string): boolean {
  return !/~(?![01])/.test(pointer) && !pointer.split("/").includes("*");
}

function isRooted(pointer: string): boolean {
  const parsed = parseEvidencePointer(pointer);
  if (!parsed || parsed.channel === "transcript" || !isWellFormed(pointer)) return false;
  const { channel, tokens } = parsed;
  if (channel === "exit-code" || channel === "response-status") return tokens.length === 0;
  return (channel !== "artifact" && channel !== "call-inputs") || tokens.length > 0;
}

export const RootedPointer = z.string().refine(isRooted, `must be ${POINTER_FORM}`);

const PointerOperand = z.strictObject({
  pointer: z
    .string()
    .refine(
      (pointer) => (pointer.startsWith("@/") ? isWellFormed(pointer) : isRooted(pointer)),
      `must be ${POINTER_FORM}; or @/<key> inside a quantifier`,
    ),
});

const Operand = z.union(
  [PointerOperand, z.strictObject({ literal: Json }), z.strictObject({ referenceSet: Slug })],
  { error: 'must be one of {"pointer": …}, {"literal": …} and {"referenceSet": …}' },
);

export const KeyedShapeSchema = z.strictObject({
  requiredKeys: z.array(z.string()).default([]),
  permittedKeys: z.array(z.string()).default([]),
  types: z
    .record(
      z.string(),
      z.enum(["string", "number", "boolean", "object", "array", "null"]).nullable(),
    )
    .default({}),
});

const one = { operands: z.tuple([Operand]) };
const two = { operands: z.tuple([Operand, Operand]) };
const cased = { ignoreCase: z.boolean().optional() };

/** The shape of a check. `checkFaults` holds the rules that a shape cannot state. */
export const CheckSchema: z.ZodType<Check> = z
  .lazy(() =>
    z.discriminatedUnion("op", [
      z.strictObject({
        op: z.enum(["equality", "deep-equality", "containment", "set-membership"]),
        ...two,
        ...cased,
      }),
      z.strictObject({ op: z.enum(["less-than", "greater-than"]), ...two }),
      z.strictObject({ op: z.enum(["existence", "absence"]), ...one }),
      z.strictObject({ op: z.literal("regex"), pattern: z.string(), ...one, ...cased }),
      z.strictObject({
        op: z.literal("ordering"),
        key: z.string(),
        order: z.enum(["ascending", "descending"]),
        ...one,
      }),
      z.strictObject({
        op: z.literal("count-tolerance"),
        expected: Count,
        tolerance: Count,
        relative: z.boolean(),
        ...one,
      }),
      z.strictObject({ op: z.literal("shape"), descriptor: KeyedShapeSchema, ...one }),
      z.strictObject({
        op: z.literal("covers-by-key"),
        expectedKey: z.string(),
        actualKey: z.string(),
        ...two,
      }),
      z.strictObject({ op: z.literal("not"), operands: z.tuple([CheckSchema]) }),
      z.strictObject({ op: z.enum(["all", "any"]), operands: z.array(CheckSchema).min(2) }),
      z.strictObject({
        op: z.enum(["for-all", "for-any"]),
        collection: PointerOperand,
        predicate: CheckSchema,
      }),
    ]),
  )
  .meta({ id: "check" });
