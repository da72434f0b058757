import { type Columns, findColumn, isBlank, namesColumn } from "../columns/template.js";

/** Filling a placeholder from one of these would show the judge the label, or the wrong thing. */
const ABOUT_THE_LABEL = [
  "response",
  "responseKind",
  "inputKind",
  "level",
  "expectedLevel",
  "criterion",
  "criterionId",
  "rubric",
  "rubricId",
  "drawnFromRun",
  "drawnFromCase",
  "drawnFromPopulation",
  "drawnFromResults",
  "afterJudge",
];

const isAboutTheLabel = (placeholder: string): boolean =>
  ABOUT_THE_LABEL.some((column) => namesColumn(placeholder, column));

/** The column of a label file that fills a placeholder: its name, or `case.level` for `{{level}}`. */
export function columnFor(placeholder: string): string {
  return isAboutTheLabel(placeholder) ? `case.${placeholder}` : placeholder;
}

/** The text for each placeholder that a label's cells give. */
export function fillersIn(cells: Columns, placeholders: readonly string[]): Record<string, string> {
  const entries = placeholders.flatMap((name) => {
    const value =
      findColumn(cells, `case.${name}`) ??
      findColumn(cells, columnFor(name)) ??
      (namesColumn(name, "output")
        ? findColumn(cells, name.replace(/^\w+/, "response"))
        : undefined);
    return value && !isBlank(value.text) ? [[name, value.text] as const] : [];
  });
  return Object.fromEntries(entries);
}

/** The cells from which `fillersIn` reads these texts again. */
export function cellsFor(
  fillers: Record<string, string> = {},
  shown: { input?: unknown; reference?: string },
): Record<string, string> {
  const entries = Object.entries(fillers).flatMap(([name, text]) => {
    const part = (["input", "reference"] as const).find((column) => namesColumn(name, column));
    if (part === undefined) return [[columnFor(name), text] as const];
    // A case's `input` is all that its target was given, which may be more than the one column.
    return name === part && shown[part] === text ? [] : [[`case.${name}`, text] as const];
  });
  return Object.fromEntries(entries);
}
