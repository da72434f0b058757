import { UsageError } from "@plumbline/runs";
import type * as z from "zod";

/** Parses a query or a form. */
export function parseFields<Fields>(schema: z.ZodType<Fields>, given: unknown): Fields {
  const { data, error } = schema.safeParse(given);
  if (!error) return data;
  throw new UsageError(
    error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`).join("; "),
  );
}
