import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { probeConfinement } from "@plumbline/targets";
import { z } from "zod";
import type { Judge, Judges } from "./judges.js";
import { copyExample, expectThat, out, run, say } from "./shell.js";

const UNTRUSTED = 11;

const Run = z.object({
  runDirectory: z.string(),
  stage: z.string(),
  probes: z.array(z.object({ state: z.string() })),
});
type Run = z.infer<typeof Run>;

/** Evaluates a copy of `examples/refund` with each judge, and returns the two reports. */
export async function evaluateRefunds(
  folder: string,
  { lenient, main }: Judges,
): Promise<{ stopped: string; judged: string }> {
  out.heading("1. Can this judge be trusted?");
  say(
    "A refund agent is graded on one question: does its answer name exactly one verdict? Before any trial, the judge must match our labels on sample answers. This first judge passes everything.",
  );
  await copyRefundExample(folder);
  const stopped = await evaluate(folder, lenient, [UNTRUSTED]);
  expectThat(stopped.stage === "calibration", "calibration stops the lenient judge");

  out.heading("2. Does the evaluation notice a defect?");
  say(
    `The judge is now ${main.isModel ? main.name : "a rule that counts verdicts"}. If it is trusted, the agent must pass as it is, and fail once a defect is planted in its policy.`,
  );
  const judged = await evaluate(folder, main, main.isModel ? [0, UNTRUSTED] : [0]);
  if (judged.stage === "calibration") {
    say(
      `${main.name} failed calibration, so no trial was run. That is a proper result: its grades on this rubric could not have been trusted.`,
    );
  } else {
    const states = judged.probes.map(({ state }) => state).sort();
    expectThat(
      states.join() === "caught,passed-clean-control",
      "the clean control passes and the defect is caught",
    );
  }
  const reportOf = ({ runDirectory }: Run): string => join(runDirectory, "report.html");
  return { stopped: reportOf(stopped), judged: reportOf(judged) };
}

async function copyRefundExample(folder: string): Promise<void> {
  copyExample("refund", folder);
  const confinement = await probeConfinement(process.env);
  if (confinement.available) return;
  appendFileSync(join(folder, "evaluation.yaml"), "\nconfinement: false\n");
  out.line();
  out.warning(`The agent runs unconfined on this host: ${confinement.reason}.`);
}

async function evaluate(folder: string, { env }: Judge, exitCodes: number[]): Promise<Run> {
  return Run.parse(await run({ folder, command: ["tea-evaluate", "run"], env, exitCodes }));
}
