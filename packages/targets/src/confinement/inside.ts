// These two functions run inside the sandbox, from their own source text, so that they need no
// file of ours to be found there. They may use nothing but their argument and Node's globals.
import type { Socket } from "node:net";

/** A port on the sandbox's loopback, and the host's Unix socket that it leads to. */
export type Forward = { host: string; port: number; socket: string };

export type Supervision = {
  env: NodeJS.ProcessEnv;
  /** Takes how the target ended, as JSON. */
  statusFile: string;
  forwards: Forward[];
  relay?: string;
};

/**
 * The target's parent. Bubblewrap reports death by signal n as exit code 128 + n, which a target
 * may also choose; only a parent can tell the two apart.
 */
export async function supervise({ env, statusFile, forwards, relay }: Supervision): Promise<void> {
  const net = process.getBuiltinModule("node:net");
  const flushLimitMs = 2_000;
  /** Each settles when all that was sent on a connection has left the sandbox. */
  const flushes: Promise<unknown>[] = [];
  const splice = (inside: Socket, outside: Socket): void => {
    inside.on("error", () => outside.destroy()).pipe(outside);
    outside.on("error", () => inside.destroy()).pipe(inside);
    flushes.push(new Promise((done) => outside.once("finish", done).once("close", done)));
  };
  const listening = forwards.map(({ host, port, socket }) => {
    const server = net.createServer({ allowHalfOpen: true }, (client) =>
      splice(client, net.connect({ path: socket, allowHalfOpen: true })),
    );
    return new Promise((done) =>
      server.on("error", done).listen(port, host, () => done(undefined)),
    );
  });
  await Promise.all(listening);

  // The host never connects to a path that the target could have replaced. It is offered a
  // connection instead, names an address on it, and gets one byte back once that is reached.
  const offer = (path: string): void => {
    const outside = net.connect(path).on("error", () => {});
    outside.once("data", (request) => {
      offer(path);
      const server = net.connect(JSON.parse(request.toString()), () => outside.write("+"));
      splice(server, outside);
    });
  };
  if (relay) offer(relay);

  const [command = "", ...args] = process.argv.slice(2);
  const target = process
    .getBuiltinModule("node:child_process")
    .spawn(command, args, { env, stdio: "inherit", detached: true });
  const end = await new Promise((done) =>
    target
      .on("error", (error) => done({ reason: error.message }))
      .on("exit", (exitCode, signal) => done(signal ? { signal } : { exitCode })),
  );
  process.getBuiltinModule("node:fs").writeFileSync(statusFile, JSON.stringify(end));

  // The kernel delivers what a process sent before it ended. Here that is our job.
  try {
    if (target.pid) process.kill(-target.pid, "SIGKILL");
  } catch {
    // It left no process behind to hold a connection open.
  }
  setTimeout(() => process.exit(), flushLimitMs);
  await Promise.all(flushes);
  process.exit();
}

/**
 * Preloaded into a target's Node processes, whose `fetch` and `https` ignore the proxy variables.
 * It only shows the way: the host's side decides what can be reached.
 */
export function redirectSockets(localPorts: Record<string, number>): void {
  // A project may pin a Node that is too old for this; it then has the proxy variables alone.
  const prototype = process.getBuiltinModule?.("node:net").Socket.prototype;
  if (!prototype) return;
  const { connect } = prototype;
  prototype.connect = function (this: Socket, ...given: unknown[]): Socket {
    // `net.connect` hands its arguments on as one array.
    const [options, ...rest] = given.flat() as [Partial<Forward> | undefined];
    const port = localPorts[`${options?.host}:${options?.port}`];
    const args = port ? [{ ...options, host: "127.0.0.1", port }, ...rest.filter(Boolean)] : given;
    return Reflect.apply(connect, this, args);
  };
}

/** A script that calls one of the functions above. `argument` is source text. */
export function scriptOf(main: (argument: never) => unknown, argument: string): string {
  // A compiler that keeps function names wraps each inner function in `__name`.
  return `const __name = (value) => value;\n(${main})(${argument});\n`;
}
