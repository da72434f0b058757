/** Takes `cost` from the allowance, or says in how many milliseconds it would be there. */
export type Limit = (cost: number, now: number) => number;

export function tokenBucket(perSecond: number, capacity: number): Limit {
  let [level, at] = [capacity, 0];
  return (cost, now) => {
    level = Math.min(capacity, level + ((now - at) * perSecond) / 1000);
    at = now;
    if (level < cost) return ((cost - level) * 1000) / perSecond;
    level -= cost;
    return 0;
  };
}

export function fixedWindow(allowance: number, windowMs: number): Limit {
  let [used, endsAt] = [0, 0];
  return (cost, now) => {
    if (now >= endsAt) [used, endsAt] = [0, (Math.floor(now / windowMs) + 1) * windowMs];
    if (used + cost > allowance) return endsAt - now;
    used += cost;
    return 0;
  };
}

export function slidingWindow(allowance: number, windowMs: number): Limit {
  let recent: { cost: number; until: number }[] = [];
  return (cost, now) => {
    recent = recent.filter(({ until }) => until > now);
    let excess = recent.reduce((sum, one) => sum + one.cost, cost - allowance);
    for (const one of excess > 0 ? recent : []) {
      excess -= one.cost;
      if (excess <= 0) return one.until - now;
    }
    recent.push({ cost, until: now + windowMs });
    return 0;
  };
}

/** When the last answer would come to a client that knew the limit and was never refused. */
export function leastMs(limit: Limit, costs: number[], concurrency: number, latencyMs: number) {
  const ends: number[] = [];
  let now = 0;
  for (const cost of costs) {
    now = Math.max(now, ends.at(-concurrency) ?? 0);
    for (let ms = limit(cost, now); ms > 0; ms = limit(cost, now)) now += ms + 1e-6;
    ends.push(now + latencyMs);
  }
  return now + latencyMs;
}
