import { columnOf } from "../columns/template.js";
import type { CannedAnswer, Detail } from "../model/index.js";
import type { CaseRow } from "./case-rows.js";

/** What a row says that the target answered. `read` is what its expectations look at. */
export function recordedAnswer({ columns }: CaseRow, _read: ReadonlySet<Detail>): CannedAnswer {
  return { output: columnOf(columns, "output").text.trim() };
}
