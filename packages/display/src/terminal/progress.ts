import { formatCost, formatCount, formatDuration, formatTokens, plural } from "../format.js";

/** Running totals, not increments. */
export type ProgressCounts = {
  done: number;
  total?: number;
  /** How many of `done` came from earlier work. They say nothing about the time left. */
  reused?: number;
  retries?: number;
  tokens?: number;
  /** In dollars. */
  cost?: number;
  /** What holds the work up: for `ms` more, or with slow requests, the oldest for `ms` so far. */
  waiting?:
    | { cause: "rate-limit" | "retry"; ms: number }
    | { cause: "slow-requests"; count: number; ms: number }
    | null;
};

/** A shorter silence is no news. */
const STALLED_MS = 10_000;

export type Progress = {
  /** Counts that are left out keep their value. Cheap enough to call for every item. */
  update(counts: Partial<ProgressCounts>): void;
  /** Leaves one last line with the time taken. Later calls do nothing. */
  finish(): void;
};

/** Where progress goes: a line that is redrawn, or a log that is appended to. */
export type ProgressSink = {
  intervalMs: number;
  show(line: string): void;
  end(line: string): void;
};

function describe(label: string, counts: ProgressCounts, times: string[]): string {
  const { done, total, reused, retries, tokens, cost } = counts;
  return [
    `${label} ${formatCount(done)}${total === undefined ? "" : `/${formatCount(total)}`}`,
    ...times,
    retries && plural(retries, "retry", "retries"),
    tokens && formatTokens(tokens),
    cost && formatCost(cost),
    reused && `${formatCount(reused)} reused`,
  ]
    .filter(Boolean)
    .join(", ");
}

function msLeft(
  { done, total = 0, reused = 0 }: ProgressCounts,
  elapsed: number,
): number | undefined {
  if (done <= reused || done >= total || elapsed < 1000) return undefined;
  return ((total - done) * elapsed) / (done - reused);
}

/** The time left, unless a wait has shown it wrong, and what holds the work up. */
function outlook(counts: ProgressCounts, elapsed: number, sinceLastDone: number): string[] {
  const { waiting } = counts;
  const left = msLeft(counts, elapsed);
  if (sinceLastDone >= Math.max(STALLED_MS, left ?? 0))
    return [waiting ? describeWait(waiting) : `nothing finished for ${inSeconds(sinceLastDone)}`];
  const isCredible = left !== undefined && (waiting?.ms ?? 0) <= left;
  return [
    ...(isCredible ? [`${inSeconds(left)} left`] : []),
    ...(waiting ? [describeWait(waiting)] : []),
  ];
}

function describeWait(waiting: NonNullable<ProgressCounts["waiting"]>): string {
  const time = waiting.ms < 1000 ? "" : ` (${inSeconds(waiting.ms)})`;
  if (waiting.cause === "slow-requests")
    return `waiting for ${plural(waiting.count, "slow request")}${time}`;
  return `waiting ${waiting.cause === "retry" ? "to retry" : "for a rate limit"}${time}`;
}

function inSeconds(ms: number): string {
  return formatDuration(Math.ceil(ms / 1000) * 1000);
}

export function startProgress(
  label: string,
  total: number | undefined,
  sink: ProgressSink,
): Progress {
  const started = Date.now();
  const counts: ProgressCounts = { done: 0, total };
  let lastDoneAt = started;
  let finished = false;
  // Driven by the clock, so that one slow request does not look like a hang.
  const timer = setInterval(() => {
    const now = Date.now();
    sink.show(describe(label, counts, outlook(counts, now - started, now - lastDoneAt)));
  }, sink.intervalMs).unref();
  return {
    update(changed) {
      if ((changed.done ?? 0) > counts.done) lastDoneAt = Date.now();
      const given = Object.entries(changed).filter(([, count]) => count !== undefined);
      Object.assign(counts, Object.fromEntries(given));
    },
    finish() {
      if (finished) return;
      finished = true;
      clearInterval(timer);
      sink.end(describe(label, counts, [formatDuration(Date.now() - started)]));
    },
  };
}
