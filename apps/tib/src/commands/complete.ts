import { addAbortSignal } from "node:stream";
import { decodeText, InputError, readText } from "@plumbline/io";
import { completeScreen } from "@plumbline/reports/tib";
import {
  completeText,
  fileForm,
  findingHints,
  MAX_JSON_BYTES,
  openData,
  validLine,
  writeExact,
} from "@plumbline/tib-data";
import type { Context, Ending } from "../handler.js";

type Flags = { data: string; draft: string; output?: string };

export default async function complete(flags: Flags, { signal, json }: Context): Promise<Ending> {
  const { draft, output } = flags;
  const data = await openData(flags.data);
  const [file, text] =
    draft === "-"
      ? ["stdin", decodeText(await readStdin(signal), "stdin")]
      : [draft, await readText(draft, { maxBytes: MAX_JSON_BYTES })];
  const result = await completeText(data, text, file);
  if (result.status === "invalid") throw new InputError(result.problems);

  const hints = findingHints(result);
  if (output === undefined) process.stdout.write(fileForm(result.submission));
  else await writeExact(output, result.submission);
  const line = output === undefined ? undefined : { ...validLine(result), ...(json && { hints }) };
  return { line, ...completeScreen(result, hints, { data: data.path, output }) };
}

async function readStdin(signal: AbortSignal): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of addAbortSignal(signal, process.stdin)) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes <= MAX_JSON_BYTES) continue;
    const message = `passes the limit of ${MAX_JSON_BYTES / 2 ** 20} MiB`;
    throw new InputError({ file: "stdin", message });
  }
  return Buffer.concat(chunks);
}
