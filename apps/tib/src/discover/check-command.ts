import { join } from "node:path";
import { digest } from "@plumbline/tib-data";
import type { Definition } from "@plumbline/tib-judge";
import { sameWords } from "../next-step.js";
import { tibCommand } from "../output.js";

/**
 * Spells the `tib check` of one condition, with the user's own corpus, groups and judge. It writes to
 * a folder of its own, so that the page with the other lines stays.
 */
export function checkCommand({
  output,
  margin,
}: {
  output: string;
  margin?: number;
}): (condition: Definition, sample: number) => string {
  const shared = sameWords("--output", "--margin", "--max-requests")
    .slice(1)
    .filter((word) => word !== "--json");
  return ({ inclusion, exclusion }, sample) =>
    tibCommand(
      "check",
      ...["--condition", inclusion],
      ...(exclusion ? ["--exclude", exclusion] : []),
      ...shared,
      ...(margin === undefined ? [] : ["--sample", String(sample)]),
      ...[
        "--reuse",
        output,
        "--output",
        join(output, `check-${digest([inclusion, exclusion]).slice(0, 6)}`),
      ],
    );
}
