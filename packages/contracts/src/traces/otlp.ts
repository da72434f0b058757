import * as z from "zod";
import { isJsonObject, type Json } from "../model/index.js";

/** The value of an attribute has one of these keys. */
type AnyValue = {
  stringValue?: string;
  boolValue?: boolean;
  intValue?: string | number;
  doubleValue?: string | number;
  bytesValue?: string;
  arrayValue?: { values?: AnyValue[] };
  kvlistValue?: { values?: KeyValue[] };
};
export type KeyValue = { key: string; value?: AnyValue | null };

/** Attributes are most of a file, and a schema for each would copy them all. */
const KeyValues = z
  .custom<KeyValue[]>(
    areKeyValues,
    "must be a list of { key, value: { stringValue } } and the like",
  )
  .nullish();

const TIME_FORM = "must be a number of nanoseconds since 1970, which may be in quotes";
const Time = z
  .union([z.string().regex(/^\d{1,20}$/, TIME_FORM), z.number().min(0, TIME_FORM)], TIME_FORM)
  .nullish();
const Id = z.string("must be an ID in hex").regex(/^[\w+/=-]{1,64}$/, "must be an ID in hex");

export const OtlpSpan = z.object(
  {
    traceId: Id,
    spanId: Id,
    parentSpanId: z.string().nullish(),
    flags: z.number().nullish(),
    name: z.string().nullish(),
    startTimeUnixNano: Time,
    endTimeUnixNano: Time,
    attributes: KeyValues,
    droppedAttributesCount: z.number().nullish(),
    events: z.array(z.object({ name: z.string().nullish(), attributes: KeyValues })).nullish(),
    status: z
      .object({
        // Protobuf's own JSON writes an enum by name.
        code: z
          .literal(
            [0, 1, 2, "0", "1", "2", "STATUS_CODE_UNSET", "STATUS_CODE_OK", "STATUS_CODE_ERROR"],
            "must be 0, 1 or 2",
          )
          .nullish(),
        message: z.string().nullish(),
      })
      .nullish(),
  },
  "must be a span: { traceId, spanId, … }",
);
export type OtlpSpan = z.infer<typeof OtlpSpan>;

/** A line of a file. Its spans are checked one by one, so that a fault can name its span. */
export const OtlpExport = z.object({
  resourceSpans: z.array(
    z.object({
      resource: z.object({ attributes: KeyValues }).nullish(),
      scopeSpans: z
        .array(
          z.object({
            scope: z.object({ name: z.string().nullish() }).nullish(),
            spans: z.array(z.unknown()).nullish(),
          }),
        )
        .nullish(),
    }),
    'is missing; each line of a file of traces is { "resourceSpans": […] }',
  ),
});

export function entriesOf(attributes: KeyValue[] | null | undefined): [string, Json][] {
  return (attributes ?? []).map(({ key, value }) => [key, jsonOf(value)]);
}

function jsonOf(value: AnyValue | null | undefined): Json {
  if (!value) return null;
  if (value.stringValue !== undefined) return value.stringValue;
  const { boolValue, intValue, doubleValue, bytesValue, arrayValue, kvlistValue } = value;
  // A long ID stays text, to keep its digits.
  if (intValue != null) return Number.isSafeInteger(Number(intValue)) ? Number(intValue) : intValue;
  if (doubleValue != null) return Number.isFinite(Number(doubleValue)) ? Number(doubleValue) : null;
  if (arrayValue) return (arrayValue.values ?? []).map(jsonOf);
  if (kvlistValue) return Object.fromEntries(entriesOf(kvlistValue.values));
  return boolValue ?? bytesValue ?? null;
}

function areKeyValues(list: unknown): boolean {
  return (
    Array.isArray(list) &&
    list.every((one) => typeof one?.key === "string" && (one.value == null || isValue(one.value)))
  );
}

function isValue(value: unknown): boolean {
  if (!isJsonObject(value)) return false;
  const { stringValue = "", arrayValue, kvlistValue }: AnyValue = value;
  const items = arrayValue?.values ?? [];
  return (
    typeof stringValue === "string" &&
    Array.isArray(items) &&
    items.every(isValue) &&
    (kvlistValue?.values == null || areKeyValues(kvlistValue.values))
  );
}
