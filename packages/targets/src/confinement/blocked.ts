import type { Evaluation, Program } from "@plumbline/contracts";
import { readHead } from "@plumbline/io";
import { isLoopback } from "../network.js";

const MAX_NAMED = 20;
const NOTE = /^(failed|reached) (\S+) ([1-9]\d{0,4})$/gm;
/** As it stands in a URL, and in the messages of curl, wget and Go. */
const LOOPBACK_ADDRESS = /\b(localhost|127(?:\.\d+){3})(?::| port )([1-9]\d{0,4})\b/g;
/** What `network` can list. */
const LISTABLE = /^[a-z\d][\w.-]*$/;

export type Endpoint = { host: string; port: number };

/** What a run's sandboxes kept one program from reaching. */
export class BlockedConnections {
  readonly #listed: Program["egress"];
  readonly #named = new Map<string, Endpoint>();
  #hasUnnamed = false;

  constructor({ egress }: Program) {
    this.#listed = egress;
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

  /** Names them, with the line that would allow them beside the hosts that are listed already. */
  describe(form: Evaluation["form"]): string | undefined {
    const named = [...this.#named.values()]
      .filter(({ host, port }) => host !== "127.0.0.1" || !this.#named.has(`localhost:${port}`))
      .sort((a, b) => a.host.localeCompare(b.host, "en") || a.port - b.port);
    if (named.length === 0 && !this.#hasUnnamed) return undefined;
    const addresses = named.map(({ host, port }) => `${host}:${port}`).join(", ");
    const all = [...this.#listed, ...(named.length > 0 ? named : [{ host: "HOST", port: 443 }])];
    const [place, line] =
      form === "short"
        ? [
            "under `target`",
            `network: [${all.map(({ host, port }) => `${host}:${port}`).join(", ")}]`,
          ]
        : ["in its registry entry", `"egress": ${JSON.stringify(all)}`];
    const what = addresses || "an address that cannot be told from here";
    return `The sandbox blocked the target from reaching ${what}. To allow that, write ${place}:\n${line}`;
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
