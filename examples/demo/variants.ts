import { join } from "node:path";
import { z } from "zod";
import type { Judge } from "./judges.js";
import { copyExample, expectThat, out, run, say } from "./shell.js";

const Run = z.object({
  runDirectory: z.string(),
  variants: z.array(z.object({ difference: z.object({ result: z.string() }).optional() })),
});

/** Compares the prompts of `examples/variants` on a stand-in, and returns the report. */
export async function comparePrompts(folder: string, { env }: Judge): Promise<string> {
  out.heading("3. Which prompt is better?");
  say(
    "Three prompts sort 400 tickets into queues, on a stand-in that follows their keywords. Each runs only until the result is clear.",
  );
  copyExample("variants", folder);
  const { runDirectory, variants } = Run.parse(
    await run({ folder, command: ["tea-evaluate", "run", "--until-decided"], env }),
  );
  const results = variants.flatMap(({ difference }) => difference?.result ?? []);
  expectThat(results.join() === "better,worse", "the detailed prompt wins and the terse one loses");
  return join(runDirectory, "report.html");
}
