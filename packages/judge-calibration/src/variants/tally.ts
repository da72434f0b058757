import type { Cluster } from "../estimates/clusters.js";
import { ROUNDING } from "../estimates/paired.js";

type Kind = Cluster & { times: number };

/** Clusters counted by size and total, of which there are few kinds however many cases there are. */
export class Tally {
  size = 0;
  total = 0;
  readonly #kinds: Kind[] = [];
  readonly #bySize = new Map<number, Map<number, Kind>>();

  add({ size, total }: Cluster, times = 1): void {
    const byTotal = this.#bySize.get(size) ?? new Map<number, Kind>();
    // Sums of thirds differ in their last bits with the order of adding.
    const key = Math.round(total / ROUNDING);
    let kind = byTotal.get(key);
    if (!kind) {
      kind = { size, total, times: 0 };
      this.#kinds.push(kind);
      this.#bySize.set(size, byTotal.set(key, kind));
    }
    kind.times += times;
    this.size += size * times;
    this.total += total * times;
  }

  sum(of: (cluster: Cluster) => number): number {
    let sum = 0;
    for (const kind of this.#kinds) sum += kind.times * of(kind);
    return sum;
  }
}
