import {
  checkShape,
  formatPlace,
  InputError,
  jsonItemsIn,
  type Problem,
  parseJson,
  pastLimit,
  RowFaults,
} from "@plumbline/io";
import { DetailError } from "../details/index.js";
import { isJsonObject } from "../model/index.js";
import { entriesOf, OtlpExport, OtlpSpan } from "./otlp.js";
import { idOf, type Origin, readSpan } from "./read-span.js";
import { Trace } from "./trace.js";
import { caseOfTrace, failureOf, type TraceCase } from "./trace-case.js";
import { treeWithTwinsNested } from "./twins.js";

const MAX_EXPORT_LENGTH = 64 * 2 ** 20;
const MAX_SPANS = 2_000_000;
const MAX_CASES = 100_000;

const NO_CASE =
  "holds no trace with a call to a model or an agent, as OpenTelemetry GenAI, OpenInference or the AI SDK record one";

/**
 * Reads a file of OTLP/JSON as one case for each trace, in order of their start. Rejects with an
 * `InputError` that lists the lines and spans that cannot be read.
 */
export async function readTraces(
  path: string,
  options: { name: string; maxBytes: number },
): Promise<TraceCase[]> {
  const { name: file } = options;
  const faults = new RowFaults(file);
  const traces = new Traces(file);
  for await (const items of jsonItemsIn(path, { ...options, maxRowLength: MAX_EXPORT_LENGTH })) {
    for (const { line, source } of items)
      faults.attempt(() => traces.addExport(parseJson(source, file, line), line));
    if (traces.spans > MAX_SPANS) throw pastLimit({ file }, MAX_SPANS, "spans");
    if (traces.cases > MAX_CASES) throw pastLimit({ file }, MAX_CASES, "cases");
  }
  faults.throwIfAny();
  const cases = takeCases(traces.byId);
  if (cases.length > MAX_CASES) throw pastLimit({ file }, MAX_CASES, "cases");
  if (traces.cases === 0) throw new InputError({ file, message: NO_CASE });
  return cases;
}

class Traces {
  readonly byId = new Map<string, Trace>();
  spans = 0;
  cases = 0;

  constructor(private readonly file: string) {}

  addExport(value: unknown, line: number): void {
    // A collector may write logs and metrics to the same file, and an empty export as `{}`.
    const isOther = (key: string): boolean => key === "resourceLogs" || key === "resourceMetrics";
    if (isJsonObject(value) && Object.keys(value).every(isOther)) return;
    const { file } = this;
    const { resourceSpans } = checkShape(value, OtlpExport, { file, line });
    const problems = resourceSpans.flatMap(({ resource, scopeSpans }, first) => {
      const origin = { line, resource: entriesOf(resource?.attributes) };
      return (scopeSpans ?? []).flatMap(({ scope, spans }, second) =>
        (spans ?? []).flatMap((span, third) =>
          this.addSpan(span, { ...origin, scope: scope?.name ?? "" }).map((message): Problem => {
            const path = `resourceSpans[${first}].scopeSpans[${second}].spans[${third}]`;
            return { file, line, place: placeOf(span, path), message };
          }),
        ),
      );
    });
    if (problems.length > 0) throw new InputError(problems);
  }

  /** Gives what is wrong with it. */
  private addSpan(value: unknown, origin: Origin): string[] {
    const { data, error } = OtlpSpan.safeParse(value);
    if (error)
      return error.issues.map(({ path, message }) => `${formatPlace(path)} ${message}`.trim());
    const id = idOf(data.traceId);
    if (id === "") return ["traceId is all zeros, which is no ID"];
    const trace = this.byId.get(id) ?? new Trace();
    const wasCase = trace.isCase;
    try {
      trace.add(readSpan(data, origin, trace));
    } catch (cause) {
      if (cause instanceof DetailError) return [cause.message];
      throw cause;
    }
    this.byId.set(id, trace);
    this.spans += 1;
    if (trace.isCase && !wasCase) this.cases += 1;
    return [];
  }
}

/**
 * Empties `traces` as it goes. A trace without a model or an agent is a case only if it failed,
 * perhaps on its way to one, and is not named as other traffic alone is, such as a health check.
 */
function takeCases(traces: Map<string, Trace>): TraceCase[] {
  const found: { id: string; start: number; name: string; traceCase: TraceCase }[] = [];
  const [ofCases, ofOthers] = [new Set<string>(), new Set<string>()];
  for (const [id, { spans, isCase }] of traces) {
    traces.delete(id);
    const tree = treeWithTwinsNested(spans);
    const { name = "", start = 0 } = tree.roots[0] ?? {};
    if (isCase) ofCases.add(name);
    if (isCase || failureOf(tree))
      found.push({ id, start, name, traceCase: caseOfTrace(id, tree) });
    else ofOthers.add(name);
  }
  return found
    .filter(({ name }) => ofCases.has(name) || !ofOthers.has(name))
    .sort((a, b) => a.start - b.start || (a.id < b.id ? -1 : 1))
    .map(({ traceCase }) => traceCase);
}

function placeOf(span: unknown, path: string): string {
  const id = isJsonObject(span) && span.spanId;
  return typeof id === "string" && /^[\da-f]{1,32}$/i.test(id) ? `span ${id}` : path;
}
