import { once } from "node:events";
import { reportIfBug } from "@plumbline/command-line";
import { ExitCode } from "@plumbline/runs";
import { startWorkbench } from "@plumbline/workbench";
import open from "open";
import type { Context, Ending } from "../context.js";

type Flags = { port?: number; open: boolean };

export default async function view(flags: Flags, context: Context): Promise<Ending> {
  const { terminal, evaluation, signal } = context;
  const { url, close } = await startWorkbench(evaluation, {
    port: flags.port,
    onError: (error) => reportIfBug("tea-evaluate", error),
  });
  terminal.out.line(`tea-evaluate view: listening at ${url}`);
  terminal.err.line("Press Ctrl-C to stop.");
  if (flags.open)
    open(url).catch(() => terminal.err.warning("No browser could be started. Open the address."));
  if (!signal.aborted) await once(signal, "abort");
  await close();
  return { exitCode: ExitCode.ok, summary: "closed", json: { url } };
}
