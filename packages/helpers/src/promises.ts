import { setTimeout as sleep } from "node:timers/promises";

/** Like `Promise.all`, but lets paid work in flight finish before it reports a failure. */
export async function allFinished<T>(pending: readonly Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(pending);
  return Promise.all(pending);
}

/**
 * Works on `limit` items at a time, and tells `onResult` of the results in the items' order. After a
 * failure it starts no more, but, unlike `p-map`, waits for the work in flight, which may be paid for.
 */
export async function mapConcurrently<Item, Result>(
  items: readonly Item[],
  limit: number,
  work: (item: Item) => Promise<Result>,
  onResult: (result: Result) => void = () => {},
): Promise<Result[]> {
  // Without a worker, all the work would be skipped in silence.
  if (!(limit >= 1)) throw new RangeError(`concurrency must be 1 or more, not ${limit}`);
  const waiting = items.entries();
  const results: Result[] = [];
  const errors: unknown[] = [];
  let told = 0;
  const worker = async (): Promise<void> => {
    for (const [at, item] of waiting) {
      if (errors.length > 0) return;
      try {
        results[at] = await work(item);
        while (told in results) onResult(results[told++] as Result);
      } catch (error) {
        errors.push(error);
      }
    }
  };
  await Promise.all(Array.from({ length: Math.min(limit, items.length) }, worker));
  if (errors.length === 0) return results;
  // A failed item leaves a hole, which `forEach` passes over.
  results.slice(told).forEach((result) => void onResult(result));
  throw errors[0];
}

/** Tries `work` until it succeeds. `pauseAfter` gives the milliseconds to wait, or throws to give up. */
export async function withRetries<T>(
  work: () => Promise<T>,
  pauseAfter: (error: unknown, attempt: number) => number,
  signal?: AbortSignal,
): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      await sleep(pauseAfter(error, attempt), undefined, { signal });
    }
  }
}

/** Remembers the result for each key. A failure is forgotten, so that the next call tries again. */
export function memoize<Key, Value>(
  compute: (key: Key) => Promise<Value>,
  results: Pick<Map<Key, Promise<Value>>, "get" | "delete"> & {
    set(key: Key, value: Promise<Value>): unknown;
  } = new Map(),
): (key: Key) => Promise<Value> {
  return (key) => {
    let result = results.get(key);
    if (!result) {
      result = compute(key);
      results.set(key, result);
      result.catch(() => results.delete(key));
    }
    return result;
  };
}
