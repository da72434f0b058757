import { readHead } from "@plumbline/io";
import { isLoopback } from "./network.js";

const MAX_NAMED = 20;
const NOTE = /^(failed|reached) (\S+) ([1-9]\d{0,4})$/gm;
/** As it stands in a URL, and in the messages of curl, wget and Go. */
const LOOPBACK_ADDRESS = /\b(localhost|127(?:\.\d+){3})(?::| port )([1-9]\d{0,4})\b/g;
/** What a list of hosts can hold. */
const LISTABLE = /^[a-z\d][\w.-]*$/;

export type Endpoint = { host: string; port: number };

/** `hasUnnamed`: a connection failed whose address cannot be told. */
export type Blocked = { named: Endpoint[]; hasUnnamed: boolean };

/** What a sandbox kept its processes from reaching. */
export class BlockedConnections {
  readonly #listed: readonly Endpoint[];
  readonly #named = new Map<string, Endpoint>();
  #hasUnnamed = false;

  constructor(listed: readonly Endpoint[]) {
    this.#listed = listed;
  }

  add({ host: given, port }: Endpoint): void {
    const host = ["::1", "0.0.0.0"].includes(given) ? "localhost" : given;
    if (this.#isListed({ host, port })) return;
    if (!LISTABLE.test(host)) this.#hasUnnamed = true;
    else if (this.#named.size < MAX_NAMED) this.#named.set(`${host}:${port}`, { host, port });
  }

  /**
   * Takes what the hooks and the supervisor noted during one call. The kernel only counts the
   * failures of other clients, so their address is looked for in `mentions`, the likeliest first.
   */
  addFromLog(file: string, mentions: () => string[]): void {
    const log = readHead(file);
    const notes = [...log.matchAll(NOTE)].map(([, outcome, host = "", port]) => ({
      outcome,
      host,
      port: Number(port),
    }));
    // A target may wait for a server of its own, or try both of localhost's addresses.
    const served = new Set(notes.flatMap((one) => (one.outcome === "reached" ? one.port : [])));
    const failed = notes.filter(({ outcome }) => outcome === "failed");
    for (const one of failed) if (!(isLoopback(one.host) && served.has(one.port))) this.add(one);
    if (failed.length > 0) return;

    if (/^unroutable$/m.test(log)) this.#hasUnnamed = true;
    if (!/^refused$/m.test(log)) return;
    const likeliest = mentions()
      .map((text) => loopbackAddressesIn(text).filter((one) => !this.#isListed(one)))
      .find((found) => found.length > 0);
    for (const one of likeliest ?? []) this.add(one);
    if (!likeliest && !this.#listed.some(({ host }) => isLoopback(host))) this.#hasUnnamed = true;
  }

  summary(): Blocked {
    const named = [...this.#named.values()]
      .filter(({ host, port }) => host !== "127.0.0.1" || !this.#named.has(`localhost:${port}`))
      .sort((a, b) => a.host.localeCompare(b.host, "en") || a.port - b.port);
    return { named, hasUnnamed: this.#hasUnnamed };
  }

  #isListed({ host, port }: Endpoint): boolean {
    const names = host === "127.0.0.1" ? [host, "localhost"] : [host];
    return this.#listed.some((one) => one.port === port && names.includes(one.host.toLowerCase()));
  }
}

function loopbackAddressesIn(text: string): Endpoint[] {
  return [...text.matchAll(LOOPBACK_ADDRESS)].map(([, host = "", port]) => ({
    host,
    port: Number(port),
  }));
}
