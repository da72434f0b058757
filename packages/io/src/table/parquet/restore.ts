import type { SchemaTree } from "hyparquet";
import type { DurationUnits } from "./durations.js";

/**
 * A decoded value as it was before it was stored. A duration is in milliseconds. A struct has a
 * field for each key of any row, so those that are null in this one are left out.
 */
export function restored(value: unknown, node: SchemaTree, units: DurationUnits): unknown {
  const { element, children } = node;
  const [first] = children;
  if (typeof value === "bigint") {
    const perSecond = units.get(element);
    return perSecond === undefined ? value : Number(value * 1000n) / perSecond;
  }
  if (!first || typeof value !== "object" || !value || element.logical_type?.type === "VARIANT")
    return value;
  if (Array.isArray(value)) {
    const item = element.converted_type === "LIST" ? (first.children[0] ?? first) : node;
    return value.map((one) => restored(one, item, units));
  }
  const isMap = element.converted_type === "MAP";
  return Object.fromEntries(
    Object.entries(value)
      .filter(([, member]) => isMap || (member !== null && member !== undefined))
      .map(([key, member]) => {
        const child = isMap ? first.children[1] : children.find((one) => one.element.name === key);
        return [key, child ? restored(member, child, units) : member];
      }),
  );
}
