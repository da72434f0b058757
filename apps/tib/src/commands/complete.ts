import { dirname } from "node:path";
import { addAbortSignal } from "node:stream";
import { type Closing, plural } from "@plumbline/display";
import { decodeText, InputError, readText } from "@plumbline/io";
import {
  completeText,
  fileForm,
  findingHints,
  MAX_JSON_BYTES,
  openData,
  validLine,
  writeExact,
} from "@plumbline/tib-data";
import { ExitCode } from "../exit-code.js";
import { withHints } from "../hints.js";
import { printLine, terminal, tibCommand } from "../output.js";
import type { Context } from "../usage/define.js";

type Flags = { data: string; draft: string; output?: string; json?: boolean };

export default async function complete(
  { draft, output, ...flags }: Flags,
  { signal }: Context,
): Promise<ExitCode> {
  const data = await openData(flags.data);
  const [file, text] =
    draft === "-"
      ? ["stdin", decodeText(await readStdin(signal), "stdin")]
      : [draft, await readText(draft, { maxBytes: MAX_JSON_BYTES })];
  const result = await completeText(data, text, file);
  if (result.status === "invalid") throw new InputError(result.problems);

  const hints = findingHints(result);
  if (output === undefined) process.stdout.write(fileForm(result.submission));
  else {
    await writeExact(output, result.submission);
    printLine({ ...validLine(result), ...(flags.json && { hints }) });
  }
  const closing: Closing = {
    tone: "good",
    result: "VALID",
    summary: `${plural(result.findings.length, "finding")} for ${result.task.task_id}`,
    next: output && tibCommand("validate", "--data", data.path, "--submission", dirname(output)),
  };
  terminal.err.closing(withHints(closing, hints));
  return ExitCode.ok;
}

async function readStdin(signal: AbortSignal): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of addAbortSignal(signal, process.stdin)) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes <= MAX_JSON_BYTES) continue;
    throw new InputError({
      file: "stdin",
      message: `passes the limit of ${MAX_JSON_BYTES / 2 ** 20} MiB`,
    });
  }
  return Buffer.concat(chunks);
}
