import { groupBy } from "@plumbline/helpers";
import { type ChatMessage, callsIn, lastTurnOf, type ToolCall } from "../model/index.js";
import type { Span } from "./span.js";
import type { Tree } from "./tree.js";

/** A call that a model asked for. `reply` is left out where that was before the trace began. */
type Request = { call: ToolCall; id?: string; reply?: Span; run?: Run };
type Run = { call: ToolCall; id?: string; span: Span };

/** The chats that the first and the last of the answering model's calls were sent. */
export type Histories = { first?: ChatMessage[]; last?: ChatMessage[] };

const signatureOf = ({ name, arguments: given }: ToolCall): string => JSON.stringify([name, given]);

/** Ways to tell that a run is that of a request, the surest first. */
const MATCHES: ((one: Request | Run) => string | undefined)[] = [
  ({ id, call }) => id && `${id} ${call.name}`,
  ({ call }) => signatureOf(call),
  ({ call }) => call.name,
];

/**
 * Each call of the turn once, whether it was requested, run or both. Nothing where one may be
 * missing. `replies` are the spans whose replies may request calls.
 */
export function toolCallsOf(tree: Tree, replies: Span[], chats: Histories): ToolCall[] | undefined {
  const runs = runsOf(tree);
  const isCovered = ({ reply, error, finish, start }: Span): boolean =>
    reply !== undefined ||
    error !== undefined ||
    runs.some(({ span }) => finish !== "tool-calls" || span.start >= start);
  if (replies.length + runs.length === 0 || !replies.every(isCovered)) return undefined;

  const requests: Request[] = [
    // Where each model call is a trace of its own, the turn began in an earlier one.
    ...callsIn(lastTurnOf(chats.first)).map((call) => ({ call })),
    ...replies.flatMap((span) =>
      callsIn(span.reply?.messages ?? []).map((call, index) => ({
        call,
        id: span.reply?.callIds[index],
        reply: span,
      })),
    ),
  ];
  const unasked = MATCHES.reduce((left, keyOf) => pair(requests, left, keyOf), runs);
  const answered = groupBy(callsIn(lastTurnOf(chats.last)), signatureOf);
  const timed = withTimes(requests).map(({ call, run, time }) => {
    const result = run?.call.result ?? answered.get(signatureOf(call))?.shift()?.result;
    const given = call.arguments ?? run?.call.arguments ?? null;
    return { call: { ...call, arguments: given, ...(result !== undefined && { result }) }, time };
  });
  return [...timed, ...unasked.map(({ call, span }) => ({ call, time: span.start }))]
    .sort((a, b) => a.time - b.time)
    .map(({ call }) => call);
}

/** A client and its server may both record one run, one inside the other. */
function runsOf(tree: Tree): Run[] {
  return tree.ofKind("tool").flatMap((span) => {
    const { call, callId: id, error } = span;
    if (!call || tree.outerOf(span)?.call?.name === call.name) return [];
    const failed = error !== undefined && call.result === undefined;
    return { call: failed ? { ...call, result: { error } } : call, id, span };
  });
}

/** Gives each run to the first open request with its key, and returns the runs that are left. */
function pair(requests: Request[], runs: Run[], keyOf: (typeof MATCHES)[number]): Run[] {
  if (runs.length === 0) return runs;
  const open = groupBy(requests, (request) => (request.run ? undefined : keyOf(request)));
  return runs.filter((run) => {
    const queue = open.get(keyOf(run)) ?? [];
    const [request] = queue;
    if (!request || !mayBeOneCall(request, run)) return true;
    request.run = run;
    queue.shift();
    return false;
  });
}

function mayBeOneCall({ id, call, reply }: Request, run: Run): boolean {
  if (id && id === run.id) return true;
  if (reply && run.span.start < reply.start) return false;
  const hasOwnId = Boolean(id && run.id);
  return !hasOwnId || run.call.arguments === null || signatureOf(call) === signatureOf(run.call);
}

/**
 * A call's time is that of its run. The calls of one reply keep the order in which they were asked
 * for, unless one was over before the other began.
 */
function withTimes(requests: Request[]): (Request & { time: number })[] {
  let previous: (Request & { time: number }) | undefined;
  return requests.map((request) => {
    const { reply, run } = request;
    const earliest = previous && previous.reply === reply ? previous.time : (reply?.start ?? 0);
    const { start = earliest, end = earliest } = run?.span ?? {};
    previous = { ...request, time: end < earliest ? start : Math.max(start, earliest) };
    return previous;
  });
}
