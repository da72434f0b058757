import { columnKey } from "@plumbline/io";

/** The fields that mean something to the benchmark, and the columns taken for them by default. */
const ROLES = {
  text: { option: "textColumn", defaults: ["text"] },
  doc_id: { option: "idColumn", defaults: ["doc_id", "id"] },
  timestamp: { option: "dateColumn", defaults: ["timestamp", "date", "created_at", "created"] },
  entity_id: { option: "entityColumn", defaults: ["entity_id"] },
  rating: { option: "ratingColumn", defaults: ["rating", "stars"] },
} as const;
type Role = keyof typeof ROLES;

export type RoleColumns = Partial<Record<(typeof ROLES)[Role]["option"], string>>;

/** The column that each field comes from. */
export type Origins = ReadonlyMap<string, string>;

/** The field that is derived from `timestamp`. */
export const YEAR = "report_year";

/** A column's name as a field: "Model Year" and "MODEL-YEAR" are both `model_year`. */
export function fieldName(column: string): string {
  const words = column
    .normalize("NFKC")
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  return words?.join("_") ?? column;
}

/** The columns that a file must have, and those that help to find its header. */
export function roleColumns(chosen: RoleColumns): { required: string[]; optional: string[] } {
  const named = { ...chosen, textColumn: chosen.textColumn ?? "text" };
  const required = Object.values(ROLES).flatMap(({ option }) => named[option] ?? []);
  const optional = Object.values(ROLES)
    .flatMap(({ defaults }) => defaults)
    .filter((name) => !required.map(columnKey).includes(columnKey(name)));
  return { required, optional };
}

/** The columns that could play a role, best first. */
export function candidatesFor(role: Role, chosen: RoleColumns): readonly string[] {
  const column = chosen[ROLES[role].option];
  return column === undefined ? ROLES[role].defaults : [column];
}

/** Sorted by field, so that the order of the columns makes no difference. */
export function fieldOrigins(columns: readonly string[], chosen: RoleColumns): Origins {
  const byKey = new Map(columns.map((column) => [columnKey(column), column]));
  const origins = new Map<string, string>();
  for (const role of Object.keys(ROLES) as Role[]) {
    const found = candidatesFor(role, chosen).map((name) => byKey.get(columnKey(name)));
    const column = found.find(Boolean);
    if (column !== undefined) origins.set(role, column);
  }
  // The entity keeps its own name too, since questions will use that.
  const used = [...origins].filter(
    ([role, column]) => role !== "entity_id" || columnKey(column) === "entityid",
  );
  for (const column of columns.filter((one) => used.every(([, taken]) => taken !== one))) {
    let field = fieldName(column);
    while (origins.has(field) || field === YEAR) field = `other_${field}`;
    origins.set(field, column);
  }
  const date = origins.get("timestamp");
  const sorted = new Map([...origins].sort(([a], [b]) => (a < b ? -1 : 1)));
  return date === undefined ? sorted : sorted.set(YEAR, date);
}

/** The field that a user means by a field's name or a header, in any case. */
export function findField(typed: string, origins: Origins): string | undefined {
  if (origins.has(typed)) return typed;
  const fields = [...origins].sort(([a], [b]) => Number(a in ROLES) - Number(b in ROLES));
  const symbols = typed.match(/[^\p{L}\p{M}\p{N}\s_]/gu) ?? [];
  // `!plan` is not `plan`, though `Timely response?` is `timely_response`.
  const isSpelled = (column: string): boolean =>
    symbols.every((symbol) => column.includes(symbol)) ||
    /^[\p{L}\p{N}]+(?:[-.][\p{L}\p{N}]+)+$/u.test(typed);
  const key = columnKey(fieldName(typed));
  const tests: ((field: string, column: string) => boolean)[] = [
    (field, column) => field !== YEAR && column.toLowerCase() === typed.toLowerCase(),
    (field) => symbols.length === 0 && columnKey(field) === key,
    (field, column) => field !== YEAR && isSpelled(column) && columnKey(fieldName(column)) === key,
    (field) => field === "timestamp" && typed.toLowerCase() === "date",
  ];
  return tests.map((test) => fields.find((both) => test(...both))?.[0]).find(Boolean);
}

/**
 * Whether a column may be one that these names or filters speak of. It errs towards yes, because
 * the columns of a JSON file, and so the names of its fields, are known only at its end.
 */
export function mentionedIn(
  texts: readonly string[],
  chosen: RoleColumns,
): (column: string) => boolean {
  const letters = (text: string): string => columnKey(fieldName(text));
  const said = texts.map(letters).join(" ");
  const isSaid = (role: Role): boolean =>
    said.includes(letters(role)) || (role === "timestamp" && /date|reportyear/.test(said));
  const forRoles = (Object.keys(ROLES) as Role[])
    .filter(isSaid)
    .flatMap((role) => candidatesFor(role, chosen).map(letters));
  return (column) =>
    said.includes(letters(column)) ||
    forRoles.includes(letters(column)) ||
    texts.some((text) => text.includes(column));
}
