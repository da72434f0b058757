import type { Context } from "hono";
import * as z from "zod";

const Given = z
  .string()
  .optional()
  .transform((text) => text || undefined);

/** All the state of a screen, which its address holds. An empty field of a form means "any". */
const Query = z.object({
  search: Given,
  result: Given,
  failed: Given,
  variant: Given,
  by: Given,
  group: Given,
  id: Given,
  with: Given,
  page: z.coerce.number().int().min(2).optional().catch(undefined),
});
export type Query = Partial<z.infer<typeof Query>>;

export type View = "" | "cases" | "case" | "defects" | "compare";

export function queryOf(c: Context): Query {
  return Query.parse(c.req.query());
}

export function withQuery(path: string, query: Query & { seen?: string }): string {
  const given = Object.entries(query).flatMap(([key, value]): [string, string][] =>
    value === undefined || (key === "page" && value === 1) ? [] : [[key, String(value)]],
  );
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

export function runLink(id: string, view: View = "", query: Query = {}): string {
  return withQuery(`/runs/${id}${view && `/${view}`}`, query);
}
