import { cpSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { Judge } from "./judges.js";
import { expectThat, out, repositoryRoot, run, say } from "./shell.js";

const CONDITION = 'The author reports that an "export times out".';

const Checked = z.object({ status: z.string(), result: z.string().nullish() });

/** Compares two plans in a copy of the tickets in `examples/tib`, and returns the report, if any. */
export async function checkTickets(folder: string, judge: Judge): Promise<string | undefined> {
  out.heading("4. Does one plan report a problem more often?");
  say(
    "The judge labels a random sample of made-up support tickets from each plan. It never sees the plan.",
  );
  cpSync(join(repositoryRoot, "examples/tib/tickets.csv"), join(folder, "tickets.csv"));
  const flags = `--by plan Basic Enterprise --sample 48 --output exports${judge.isModel ? " --timeout 600" : ""}`;
  const { status, result } = Checked.parse(
    await run({
      folder,
      command: [
        "tib",
        "check",
        "--corpus",
        "tickets.csv",
        "--condition",
        CONDITION,
        ...flags.split(" "),
      ],
      env: judge.env,
      exitCodes: judge.isModel ? [0, 1] : [0],
    }),
  );
  expectThat(judge.isModel || result === "higher", "Enterprise reports it more often");
  if (status === "checked") return join(folder, "exports/report.html");
  say(
    `${judge.name} left some tickets without a label, so there is no rate. That is a proper result.`,
  );
  return undefined;
}
