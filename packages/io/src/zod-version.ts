/**
 * Throws a `TypeError` unless `schema` was made by zod 4. Another kind would fail far from its
 * cause, and perhaps only after a paid request.
 */
export function requireZod4(schema: unknown): void {
  const has = (key: string): boolean => key in Object(schema);
  if (has("_zod")) return;
  throw new TypeError(
    has("_def")
      ? 'this schema is from zod 3, and Plumbline needs zod 4: build it with `import * as z from "zod/v4"`, which zod has since 3.25'
      : "a schema must be made with zod 4, as in z.object({ level: z.int() })",
  );
}
