// What it costs to check an evaluation whose recorded cases come in each kind of file.
import { closeSync, openSync, statSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import ExcelJS from "exceljs";
import { parquetWriteFile } from "hyparquet-writer";
import { type Cost, describe, medians, show } from "./support/figures.js";
import { scratchFolder } from "./support/folders.js";
import { times } from "./support/numbers.js";
import { measure, TEA_EVALUATE } from "./support/programs.js";

type Row = ReturnType<typeof rowOf>;
type Attributes = Record<string, string | number>;
type Reader = {
  file: string;
  columns?: Record<string, string>;
  write(path: string, rows: Row[]): unknown;
};

const [REPEATS = 3, ...SIZES] = process.argv.slice(2).map(Number);
const SPANS_A_LINE = 512;

function rowOf(n: number) {
  return {
    input: `Where is my order ${n}? It was due on Monday.`,
    output: `Your order ${n} has shipped, and should be with you within two days.`,
    toolCalls: [{ name: "lookup_order", arguments: { order: n } }],
    context: [`Order ${n} left the warehouse this morning. Delivery takes two days.`],
  };
}

const cellsOf = (row: Row): string[] =>
  Object.values(row).map((cell) => (typeof cell === "string" ? cell : JSON.stringify(cell)));
const HEADER = Object.keys(rowOf(0));
const PATHS = {
  input: "request.question",
  output: "response.choices[-1].text",
  toolCalls: "response.calls",
  context: "response.documents[*].text",
};

function nested({ input, output, toolCalls, context }: Row) {
  const documents = context.map((text) => ({ text }));
  return {
    request: { question: input },
    response: { choices: [{ text: output }], calls: toolCalls, documents },
  };
}

function writeCsv(path: string, rows: Row[]): void {
  const quoted = (cells: string[]): string =>
    cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join();
  writeFileSync(path, [HEADER, ...rows.map(cellsOf)].map(quoted).join("\n"));
}

async function writeWorkbook(filename: string, rows: Row[]): Promise<void> {
  const workbook = new ExcelJS.stream.xlsx.WorkbookWriter({ filename, useSharedStrings: true });
  const sheet = workbook.addWorksheet("Answers");
  for (const cells of [HEADER, ...rows.map(cellsOf)]) sheet.addRow(cells).commit();
  await workbook.commit();
}

function writeParquet(filename: string, rows: Row[]): void {
  const columnData = HEADER.map((name, index) => ({
    name,
    data: rows.map((row) => cellsOf(row)[index]),
  }));
  parquetWriteFile({ filename, columnData });
}

function genAiSpans({ input, output, toolCalls: [call], context }: Row): Attributes[] {
  const said = (role: string, content: string): string =>
    JSON.stringify([{ role, parts: [{ type: "text", content }] }]);
  return [
    { "gen_ai.operation.name": "invoke_agent" },
    { "gen_ai.operation.name": "retrieval", "gen_ai.retrieval.documents": JSON.stringify(context) },
    {
      "gen_ai.operation.name": "execute_tool",
      "gen_ai.tool.name": String(call?.name),
      "gen_ai.tool.call.arguments": JSON.stringify(call?.arguments),
    },
    {
      "gen_ai.operation.name": "chat",
      "gen_ai.input.messages": said("user", input),
      "gen_ai.output.messages": said("assistant", output),
      "gen_ai.usage.input_tokens": 120,
      "gen_ai.usage.output_tokens": 20,
    },
  ];
}

function openInferenceSpans({ input, output, toolCalls: [call], context }: Row): Attributes[] {
  const kind = "openinference.span.kind";
  return [
    { [kind]: "AGENT" },
    { [kind]: "RETRIEVER", "retrieval.documents.0.document.content": context.join() },
    {
      [kind]: "TOOL",
      "tool.name": String(call?.name),
      "input.value": JSON.stringify(call?.arguments),
    },
    {
      [kind]: "LLM",
      "llm.input_messages.0.message.role": "user",
      "llm.input_messages.0.message.content": input,
      "llm.output_messages.0.message.role": "assistant",
      "llm.output_messages.0.message.content": output,
      "llm.token_count.prompt": 120,
      "llm.token_count.completion": 20,
    },
  ];
}

/** The first span of each trace is the parent of the others. Lines are batches, as an exporter's are. */
function tracesOf(spansOf: (row: Row) => Attributes[]): Reader {
  const hex = (n: number, length: number): string => (n + 1).toString(16).padStart(length, "0");
  const trace = (row: Row, n: number): object[] =>
    spansOf(row).map((attributes, index) => ({
      traceId: hex(n, 32),
      spanId: hex(index, 16),
      parentSpanId: index > 0 ? hex(0, 16) : undefined,
      name: `step ${index}`,
      startTimeUnixNano: `${1_800_000_000 + n}${index}00000000`,
      endTimeUnixNano: `${1_800_000_000 + n}${index || 8}90000000`,
      attributes: Object.entries(attributes).map(([key, value]) => ({
        key,
        value: typeof value === "string" ? { stringValue: value } : { intValue: value },
      })),
    }));
  const write = (path: string, rows: Row[]): void => {
    const file = openSync(path, "w");
    const spans: object[] = [];
    for (const [n, row] of rows.entries()) {
      if (spans.push(...trace(row, n)) < SPANS_A_LINE && n + 1 < rows.length) continue;
      const scopeSpans = [{ spans: spans.splice(0) }];
      writeSync(file, `${JSON.stringify({ resourceSpans: [{ scopeSpans }] })}\n`);
    }
    closeSync(file);
  };
  return { file: "traces.jsonl", write };
}

const READERS: Record<string, Reader> = {
  CSV: { file: "cases.csv", write: writeCsv },
  "nested JSONL": {
    file: "cases.jsonl",
    columns: PATHS,
    write: (path, rows) =>
      writeFileSync(path, rows.map((row) => JSON.stringify(nested(row))).join("\n")),
  },
  xlsx: { file: "cases.xlsx", write: writeWorkbook },
  Parquet: { file: "cases.parquet", write: writeParquet },
  "GenAI traces": tracesOf(genAiSpans),
  "OpenInference traces": tracesOf(openInferenceSpans),
};

for (const count of SIZES.length > 0 ? SIZES : [1_000, 100_000]) {
  const rows = times(count, rowOf);
  const checks: Record<string, () => Promise<Cost>> = {};
  const megabytes = new Map<string, string>();
  for (const [name, { file, columns, write }] of Object.entries(READERS)) {
    const expect = [{ contains: "shipped" }, { calls: "lookup_order" }];
    const evaluation = JSON.stringify({ target: "recorded", cases: file, columns, expect });
    const folder = scratchFolder({ "evaluation.yaml": evaluation });
    await write(join(folder, file), rows);
    megabytes.set(name, (statSync(join(folder, file)).size / 2 ** 20).toFixed(1));
    checks[name] = () => measure(TEA_EVALUATE, "check", "--evaluation", folder);
  }
  const costs = await medians(REPEATS, checks);
  for (const [name, cost] of Object.entries(costs)) {
    const ratio = cost.cpuSeconds / (costs.CSV?.cpuSeconds ?? Number.NaN);
    const detail = `${describe(cost)}; a file of ${megabytes.get(name)} MB`;
    show(`CPU against CSV, ${count} cases, ${name}`, ratio, undefined, detail);
  }
}
