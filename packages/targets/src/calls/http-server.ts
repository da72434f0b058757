import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { HttpTarget, Origin } from "@plumbline/contracts";
import { readText } from "@plumbline/io";
import { dialAny, dialDirectly, openRelay, removeTree } from "@plumbline/sandbox";
import { asTargetError, TargetError } from "../errors.js";
import { couldNotRun, failure } from "../process/ending.js";
import { type Service, startService } from "../process/service.js";
import type { Site } from "../process/stage.js";
import { addressesOf, type Endpoint } from "./http-client.js";
import type { Reply } from "./reply.js";

const POLL_MS = 10;

type Server = NonNullable<HttpTarget["server"]>;

/** Handed to a server that may not have bound it yet. Shared, a trial would call another arm. */
const promisedPorts = new Set<number>();

/** Starts a server for the length of one exchange. */
export async function withServer(
  { server, origin }: { server: Server; origin: Origin },
  { site: { launcher, workspace }, signal }: { site: Site; signal: AbortSignal },
  use: (endpoint: Endpoint) => Promise<Reply>,
): Promise<Reply> {
  const { program, portEnvironmentKey, portFileEnvironmentKey } = server;
  const addresses = await addressesOf(origin);
  const portFile = join(workspace.temp, "tea-port");
  removeTree(portFile);
  const socket = launcher.confined ? join(workspace.folder, "relay") : undefined;
  const relay = socket ? await openRelay(socket).catch(asTargetError) : undefined;
  const dial = relay?.dial ?? dialDirectly;
  const promised = portFileEnvironmentKey ? 0 : await promisePort();
  const env = {
    [portEnvironmentKey]: String(promised),
    ...(portFileEnvironmentKey && { [portFileEnvironmentKey]: portFile }),
  };
  const knock = async (until: AbortSignal): Promise<number> => {
    const port = promised || Number(await readText(portFile, { maxBytes: 64 }));
    if (!(Number.isInteger(port) && port > 0 && port < 2 ** 16)) throw new Error("no port yet");
    (await dialAny(addresses, port, { dial, signal: until })).destroy();
    return port;
  };

  let service: Service | undefined;
  try {
    service = startService(await launcher.plan({ program, env, relay: socket }, workspace));
    service.child.stdout.resume();
    const port = await awaitReady(service, server, knock, signal);
    return await use({ origin: { ...origin, port }, dial }).catch((error: unknown) => {
      throw error instanceof TargetError
        ? failure(error.message, service?.stderr() ?? "", error.retry)
        : error;
    });
  } finally {
    await service?.stop();
    relay?.close();
    promisedPorts.delete(promised);
  }
}

async function awaitReady(
  service: Service,
  { readyTimeoutMs, portEnvironmentKey, portFileEnvironmentKey }: Server,
  knock: (until: AbortSignal) => Promise<number>,
  signal: AbortSignal,
): Promise<number> {
  const over = new AbortController();
  const timer = setTimeout(() => over.abort(), readyTimeoutMs);
  void service.ended.then(() => over.abort());
  const until = AbortSignal.any([signal, over.signal]);
  try {
    while (!until.aborted) {
      const port = await knock(until).catch(() => sleep(POLL_MS, undefined));
      if (port) return port;
    }
  } finally {
    clearTimeout(timer);
  }
  signal.throwIfAborted();
  if (service.hasEnded())
    throw couldNotRun("before it was ready, the server", await service.ended, service.stderr());
  const duty = portFileEnvironmentKey
    ? `write its port to the file named by ${portFileEnvironmentKey}`
    : `listen on the port in ${portEnvironmentKey}`;
  throw failure(
    `the server was not ready within ${readyTimeoutMs / 1000} s; it must ${duty}`,
    service.stderr(),
  );
}

async function promisePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  if (promisedPorts.has(port)) return promisePort();
  promisedPorts.add(port);
  return port;
}
