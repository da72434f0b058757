import { cpSync, existsSync } from "node:fs";
import { join, relative } from "node:path";
import { formatCommand } from "@plumbline/display";
import { z } from "zod";
import type { Judge } from "./judges.js";
import { expectThat, out, repositoryRoot, run, type Step, say } from "./shell.js";

const EXAMPLE = join(repositoryRoot, "examples/tib");

const Judged = z.object({
  calibration: z.object({ passed: z.boolean() }),
  tasks: z.array(z.object({ status: z.string() })),
});
const Report = z.object({ tasks: z.int(), scored_tasks: z.int() });

/** Mines and audits a copy of the tickets in `examples/tib`, and returns the report. */
export async function auditTickets(folder: string, judge: Judge): Promise<string> {
  const tib = (words: string, more: Partial<Step> = {}): Promise<unknown> =>
    run({ folder, command: ["tib", ...words.split(" ")], ...more });

  out.heading("5. Do findings mined from text hold up?");
  say(
    "An agent looks for patterns in the same tickets. The judge passes a calibration, labels a sample of the tickets without seeing the agent's claims, and then grades each finding.",
  );
  for (const name of ["tickets.csv", "questions.csv", "labels.csv"]) {
    cpSync(join(EXAMPLE, name), join(folder, name));
  }
  if (!existsSync(join(folder, "data"))) {
    await tib("pack --corpus tickets.csv --questions questions.csv --output data", {
      summary: "The tickets and three questions are packed.",
    });
  }
  const agent = formatCommand("node", relative(folder, join(EXAMPLE, "agent.mjs")));
  await run({
    folder,
    command: ["tib", "run", "--data", "data", "--command", agent, "--output", "submissions"],
    summary: "The baseline agent, which matches phrases, has answered each question.",
  });

  const inputs = "--data data --submissions submissions";
  // A model on a CPU can take longer than the default allows.
  const limits = `--audit-documents 60${judge.isModel ? " --timeout 600" : ""}`;
  const { calibration, tasks } = Judged.parse(
    await tib(`judge ${inputs} --output reviews --calibration labels.csv ${limits}`, {
      env: judge.env,
      exitCodes: judge.isModel ? [0, 1] : [0],
    }),
  );
  expectThat(
    tasks.every(({ status }) => status !== "error"),
    "no task fails",
  );
  if (!calibration.passed) {
    say(
      `${judge.name} failed calibration, so no finding was judged. That is a proper result: the report leaves the tasks unscored rather than trust its labels.`,
    );
  }
  const report = Report.parse(
    await tib(`evaluate ${inputs} --reviews reviews --output report.json`),
  );
  expectThat(judge.isModel || report.scored_tasks === report.tasks, "every task is scored");
  return join(folder, "report.html");
}
