import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { BlockList, connect, isIPv6, type Server, type Socket } from "node:net";
import { SandboxError } from "./errors.js";

const MAX_SOCKET_PATH_BYTES = 107;

/** Opens a connection to an IP address. */
export type Dial = (address: string, port: number, signal?: AbortSignal) => Promise<Socket>;

export const dialDirectly: Dial = async (host, port, signal) => {
  const socket = connect({ host, port, noDelay: true });
  try {
    await once(socket, "connect", { signal });
    return socket;
  } catch (error) {
    socket.destroy();
    throw error;
  }
};

/** Resolves a host once, so that the address that was checked is the one connected to. */
export async function resolveHost(
  host: string,
  listed: readonly string[] | undefined,
): Promise<{ allowed: string[]; found: string[] }> {
  const found = (await lookup(host, { all: true })).map(({ address }) => address);
  if (!listed) return { allowed: found, found };
  // A list compares addresses, where strings would compare their spellings.
  const list = new BlockList();
  for (const address of listed) list.addAddress(address, familyOf(address));
  return { allowed: found.filter((address) => list.check(address, familyOf(address))), found };
}

export async function dialAny(
  addresses: readonly string[],
  port: number,
  { dial = dialDirectly, signal }: { dial?: Dial; signal?: AbortSignal } = {},
): Promise<Socket> {
  let failure: unknown = new Error("the host resolves to none of its listed addresses");
  // IPv4 first: a route to IPv6 is often missing, and then the attempt hangs.
  for (const address of addresses.toSorted((a, b) => Number(isIPv6(a)) - Number(isIPv6(b)))) {
    try {
      return await dial(address, port, signal);
    } catch (error) {
      failure = error;
    }
  }
  throw failure;
}

export async function listenOnSocket(server: Server, path: string): Promise<void> {
  // Node would cut the path short and listen somewhere else.
  if (Buffer.byteLength(path) > MAX_SOCKET_PATH_BYTES)
    throw new SandboxError(
      "the temporary folder's path is too long for a socket; set TMPDIR to a shorter one",
    );
  await once(server.listen(path), "listening");
}

/** A URL's host as a list of hosts has it, and its port. */
export function endpointOf(url: URL): { host: string; port: number } {
  const port = Number(url.port) || (url.protocol === "https:" ? 443 : 80);
  return { host: url.hostname.replace(/^\[|\]$/g, ""), port };
}

export function isLoopback(host: string): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|::1|0\.0\.0\.0)$/.test(host);
}

function familyOf(address: string): "ipv4" | "ipv6" {
  return isIPv6(address) ? "ipv6" : "ipv4";
}
