import type { CannedAnswer, Json } from "../model/index.js";
import { answerOf, answers } from "./answer.js";
import { historyOf, modelCallsOf } from "./model-calls.js";
import { describeSpan, type Span } from "./span.js";
import { askedIn, inputOf, replyTextOf } from "./stated.js";
import { toolCallsOf } from "./tool-calls.js";
import type { Tree } from "./tree.js";
import { usageOf } from "./usage.js";

/** How a call ended, where that was not with a whole answer. */
export type RecordedEnding = {
  failure?: string;
  finish?: CannedAnswer["finish"];
  whyNoOutput?: string;
};

/** A trace as a recorded case. What is not known has no column. */
export type TraceCase = {
  line: number;
  columns: [string, Json][];
  /** Those of the outermost spans and of their resource. The first of a name counts. */
  attributes: [string, Json][];
  ending: RecordedEnding;
};

const CUT_OFF = new Map<Span["finish"], string>([
  ["filter", "was stopped by a content filter"],
  ["paused", "was paused by the provider, and never resumed"],
  ["unfinished", "was closed before the model had finished"],
]);

export function caseOfTrace(id: string, tree: Tree): TraceCase {
  const calls = modelCallsOf(tree);
  const answering = calls.filter((span) => !tree.isAside(span));
  const agents = tree.ofKind("agent").filter((span) => !tree.isAside(span));
  const steps = byEnd(
    answering.length > 0 ? answering : agents.filter((span) => !tree.outerOf(span)),
  );
  const innermost = steps.at(-1);
  const path = innermost ? tree.pathTo(innermost) : tree.roots.slice(0, 1);
  const [root = tree.spans[0] as Span] = path;

  const last = historyOf(innermost);
  const { output, whyNoOutput, source, writers } = answerOf(tree, path, steps, last);
  const first = answering.length > 1 ? historyOf(answering[0]) : last;
  const asked = firstKnown(path, (span) =>
    span.kind === "model" ? askedIn(first) : (inputOf(span) ?? askedIn(historyOf(span))),
  );
  const replies = calls.length > 0 ? calls : agents.filter(({ reply }) => reply).slice(0, 1);
  const reply = innermost?.reply?.messages;
  const isWhole = tree.orphan === undefined;
  const columns = {
    id,
    input: asked,
    output,
    toolCalls: isWhole ? toolCallsOf(tree, replies, { first, last }) : undefined,
    context: isWhole ? contextOf(tree) : undefined,
    messages: last && reply && [...last, ...reply],
    durationMs: isWhole ? durationOf(tree.roots) : undefined,
    usage: isWhole ? usageOf(tree) : undefined,
    // `{{session}}` would send a live target into the recorded session.
    sessionId: tree.topDown.find(({ session }) => session)?.session,
    model: innermost?.model,
    name: root.name,
  };
  const failure =
    failureOf(tree, source ? path.slice(0, path.indexOf(source) + 1) : path) ?? cutOffIn(writers);
  // For an evaluation that says itself where the answer is.
  const offered = {
    firstReply: replyTextOf(steps.find(answers)),
    lastReply: replyTextOf(innermost),
    "output.value": firstKnown(path, (span) => span.output),
  };
  return {
    line: root.line,
    columns: knownIn(columns),
    attributes: [root, path.find(({ kind }) => kind !== "other")]
      .flatMap((span) => span?.attributes ?? [])
      .concat(root.resource, knownIn(offered)),
    ending: {
      failure,
      finish: finishOf(writers, source),
      whyNoOutput: whyNoOutput ?? failure,
    },
  };
}

/** Why a trace is no call that ended well. `answering` are the span with the answer and those around it. */
export function failureOf({ orphan, roots }: Tree, answering: Span[] = []): string | undefined {
  if (orphan)
    return `The trace is incomplete: the parent of the ${describeSpan(orphan)} is not in the file.`;
  for (const span of [...roots, ...answering]) {
    if (span.error !== undefined) return `The ${describeSpan(span)} failed: ${span.error}`;
    if (span.start > 0 && span.end === 0) return `The ${describeSpan(span)} never ended.`;
  }
  return undefined;
}

function cutOffIn(writers: Span[]): string | undefined {
  const cut = writers.find(({ finish }) => CUT_OFF.has(finish));
  return cut && `The ${describeSpan(cut)} ${CUT_OFF.get(cut.finish)}.`;
}

function finishOf(writers: Span[], source: Span | undefined): RecordedEnding["finish"] {
  if (writers.some(({ finish }) => finish === "length")) return "length";
  const finish = writers.at(-1)?.finish ?? source?.finish;
  return (["length", "refusal", "tool-calls"] as const).find((one) => one === finish);
}

function knownIn(values: object): [string, Json][] {
  return Object.entries(values).filter(([, value]) => value !== undefined);
}

function firstKnown<T>(spans: Span[], read: (span: Span) => T | undefined): T | undefined {
  for (const span of spans) {
    const known = read(span);
    if (known !== undefined) return known;
  }
  return undefined;
}

function byEnd(spans: Span[]): Span[] {
  return spans.toSorted((a, b) => a.end - b.end);
}

/** What the outermost retrievals gave. A reranker's documents replace those that were found before it. */
function contextOf(tree: Tree): string[] | undefined {
  const all = tree.ofKind("retrieval", "rerank");
  const spans = all.filter((span) => !tree.outerOf(span)?.documents);
  const wrappers = new Set(all.map((span) => tree.outerOf(span)));
  const reranked = spans.findLastIndex(({ kind, error }) => kind === "rerank" && !error);
  const found = spans
    .filter((span, index) => span.kind === "rerank" || index > reranked)
    .map((span) => span.documents ?? (span.error || wrappers.has(span) ? [] : undefined));
  if (found.length === 0 || !found.every((texts) => texts !== undefined)) return undefined;
  return [...new Set(found.flat())];
}

function durationOf(roots: Span[]): number | undefined {
  if (roots.some(({ start, end }) => start === 0 || end < start)) return undefined;
  const elapsed = (byEnd(roots).at(-1)?.end ?? 0) - (roots[0]?.start ?? 0);
  return Math.round(elapsed * 1000) / 1000;
}
