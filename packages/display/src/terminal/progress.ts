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

function describe(label: string, counts: ProgressCounts, times: (string | undefined)[]): string {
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

/** `idle` is the time since an item was last done. An estimate that the wait belies is left out. */
function outlook(counts: ProgressCounts, elapsed: number, idle: number): (string | undefined)[] {
  const { done, total = 0, reused = 0, waiting } = counts;
  const isKnown = done > reused && done < total && elapsed >= 1000;
  const left = isKnown ? ((total - done) * elapsed) / (done - reused) : 0;
  const isStalled = idle >= Math.max(STALLED_MS, left);
  const holds = isKnown && !isStalled && (waiting?.ms ?? 0) <= left;
  const stall = isStalled ? `nothing finished for ${inSeconds(idle)}` : undefined;
  return [holds ? `${inSeconds(left)} left` : undefined, waiting ? describeWait(waiting) : stall];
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
  let advanced = started;
  let finished = false;
  // Driven by the clock, so that one slow request does not look like a hang.
  const timer = setInterval(() => {
    const now = Date.now();
    sink.show(describe(label, counts, outlook(counts, now - started, now - advanced)));
  }, sink.intervalMs).unref();
  return {
    update(changed) {
      if ((changed.done ?? 0) > counts.done) advanced = Date.now();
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
