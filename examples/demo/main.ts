// `npm start`: both programs, end to end, on copies of the examples.
import { existsSync, rmSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { checkTickets } from "./check.js";
import { chooseJudges, type Judges } from "./judges.js";
import { evaluateRefunds } from "./refund.js";
import { expectThat, out, Surprise, say } from "./shell.js";
import { startStandIn } from "./stand-in/server.js";
import { auditTickets } from "./tickets.js";
import { comparePrompts } from "./variants.js";

async function tour(judges: Judges): Promise<void> {
  const { main, standIn } = judges;
  const folder = resolve("demo-output", main.folder);
  if (!main.isModel) rmSync(folder, { recursive: true, force: true });

  out.heading("Plumbline");
  say(
    main.isModel
      ? `Steps 1 and 3 use a stand-in, which is a rule and not a model. The rest uses ${main.name}; its answers are kept, so a second run does not pay for them again.`
      : "The judges here are stand-ins: a few rules on a local port, not models. Set JUDGE_BASE_URL and JUDGE_MODEL to use a model.",
  );
  const { stopped, judged } = await evaluateRefunds(join(folder, "refund"), judges);
  const compared = await comparePrompts(join(folder, "variants"), standIn);
  const checked = await checkTickets(join(folder, "tib"), main);
  const audited = await auditTickets(join(folder, "tib"), main);
  expectThat([stopped, judged, compared, audited].every(existsSync), "each step leaves a report");

  out.heading("Open the reports in a browser");
  out.line();
  out.line(`The lenient judge  ${relative(".", stopped)}`);
  out.line(`The refund agent   ${relative(".", judged)}`);
  out.line(`The three prompts  ${relative(".", compared)}`);
  if (checked) out.line(`The two plans      ${relative(".", checked)}`);
  out.line(`The findings       ${relative(".", audited)}`);
}

const server = await startStandIn(0);
try {
  await tour(chooseJudges(server.baseUrl, process.env));
} catch (error) {
  if (!(error instanceof Surprise)) throw error;
  out.closing({ tone: "bad", result: "Demo stopped", summary: error.message });
  process.exitCode = 1;
} finally {
  server.close();
}
