const waiters = new WeakMap<AbortSignal, Set<() => void>>();

/**
 * Calls `react` when `signal` aborts, until the returned function is called. Thousands of asks
 * share a signal, and a listener for each would be slow to add and draw a warning from Node.
 */
export function onAbort(signal: AbortSignal | undefined, react: () => void): () => void {
  if (!signal) return () => {};
  if (signal.aborted) react();
  const reactions = waiters.get(signal) ?? watch(signal);
  reactions.add(react);
  return () => reactions.delete(react);
}

/** Rejects on abort at once, even while `work` is still queued behind other callers' requests. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const forget = onAbort(signal, () => reject(signal.reason));
    work.then(resolve, reject).then(forget);
  });
}

/** A promise that the first signal to abort rejects. What `start` returns is called either way. */
export function abortable<T>(
  signals: AbortSignal[],
  start: (resolve: (value: T) => void) => () => void,
): Promise<T> {
  let cleanUps: (() => void)[] = [];
  return new Promise<T>((resolve, reject) => {
    cleanUps = signals.map((signal) => onAbort(signal, () => reject(signal.reason)));
    cleanUps.push(start(resolve));
  }).finally(() => {
    for (const cleanUp of cleanUps) cleanUp();
  });
}

export function wait(ms: number, signals: AbortSignal[]): Promise<void> {
  return abortable<void>(signals, (resolve) => {
    // Timers can fire a millisecond early, and Retry-After is a minimum.
    const timer = setTimeout(resolve, Math.ceil(ms) + 1);
    return () => clearTimeout(timer);
  });
}

function watch(signal: AbortSignal): Set<() => void> {
  const reactions = new Set<() => void>();
  waiters.set(signal, reactions);
  signal.addEventListener("abort", () => {
    for (const react of reactions) react();
  });
  return reactions;
}
