// What `evaluate()` costs around a function that takes no time. Argument: repeats.
import { pathToFileURL } from "node:url";
import { type Cost, describe, medians, show } from "./support/figures.js";
import { scratchFolder } from "./support/folders.js";
import { fromRoot, measure } from "./support/programs.js";

const REPEATS = Number(process.argv[2] ?? 5);
const LIBRARY = pathToFileURL(fromRoot("apps/tea-evaluate/dist/library.js"));

function runWith(count: number, folder?: string): Promise<Cost> {
  const program = `
    import { evaluate } from "${LIBRARY}";
    const run = await evaluate({
      target: async ({ input }) => input + " Accepted.",
      cases: Array.from({ length: ${count} }, (_, n) => ({ input: "Refund " + n + "?", limit: 99 })),
      expect: [{ contains: "Accepted" }, ({ output, columns }) => output.length < columns.limit],
      folder: ${JSON.stringify(folder)},
    });
    process.exitCode = run.exitCode;`;
  return measure("--input-type=module", "--eval", program);
}

const costs = await medians(REPEATS, {
  "10 cases": () => runWith(10),
  "10,000 cases": () => runWith(10_000),
  "10,000 cases, kept in a folder": () => runWith(10_000, scratchFolder({})),
});
for (const [name, cost] of Object.entries(costs))
  show(`${name}, CPU seconds`, cost.cpuSeconds, undefined, describe(cost));
