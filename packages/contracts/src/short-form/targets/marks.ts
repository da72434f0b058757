import { FILLED } from "../../model/index.js";

/** Stands for a placeholder, or for kept braces, and has its number. */
export const MARK: RegExp = /__column(\d+)__/g;

/** Hides placeholders from a parser that would split or encode them, as those of URLs do. */
export function markPlaceholders(template: string): {
  marked: string;
  restore: (part: string) => string;
} {
  const hidden: string[] = [];
  return {
    marked: template.replace(FILLED, (one) => `__column${hidden.push(one)}__`),
    restore: (part) => part.replace(MARK, (mark, index) => hidden[index - 1] ?? mark),
  };
}
