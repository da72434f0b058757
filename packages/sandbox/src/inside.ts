// `supervise` runs inside the sandbox, from its own source text, so that it needs no file of ours
// to be found there. It may use nothing but its argument and Node's globals.
import type { Socket } from "node:net";

/** A port on the sandbox's loopback, and the host's Unix socket that it leads to. */
export type Forward = { host: string; port: number; socket: string };

export type Supervision = {
  env: NodeJS.ProcessEnv;
  /** Takes how and when the target ended, as JSON. Until then, the host gives it a byte to ask for SIGTERM. */
  statusFile: string;
  /** Takes a line for each kind of failed connection that the kernel counted. */
  connectionLog: string;
  forwards: Forward[];
  relay?: string;
};

/**
 * The target's parent. Bubblewrap reports death by signal n as exit code 128 + n, which a target
 * may also choose; only a parent can tell the two apart.
 */
export async function supervise(supervision: Supervision): Promise<void> {
  const { env, statusFile, connectionLog, forwards, relay } = supervision;
  const fs = process.getBuiltinModule("node:fs");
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
  const { spawn } = process.getBuiltinModule("node:child_process");
  const start = process.hrtime.bigint();
  const target = spawn(command, args, { env, stdio: "inherit", detached: true });
  const signalTarget = (signal: NodeJS.Signals): void => {
    try {
      if (target.pid) process.kill(-target.pid, signal);
    } catch {
      // None of its processes is left.
    }
  };
  fs.watchFile(statusFile, { interval: 100 }, ({ size }) => size > 0 && signalTarget("SIGTERM"));
  const end = await new Promise<object>((done) =>
    target
      .on("error", (error) => done({ reason: error.message }))
      .on("exit", (exitCode, signal) => done(signal ? { signal } : { exitCode })),
  );
  const durationMs = Number(process.hrtime.bigint() - start) / 1e6;
  fs.writeFileSync(statusFile, JSON.stringify({ ...end, durationMs }));

  // For each protocol, a row of names and a row of counts. They are this sandbox's alone.
  const snmp = "/proc/net/snmp";
  const rows = (fs.existsSync(snmp) ? fs.readFileSync(snmp, "utf8") : "").split("\n");
  const count = (name: string): number => {
    const at = rows.findIndex((row) => row.includes(` ${name} `));
    return Number(rows[at + 1]?.split(" ")[rows[at]?.split(" ").indexOf(name) ?? -1] ?? 0);
  };
  const hasOwnServer = relay !== undefined || count("PassiveOpens") > flushes.length;
  if (count("AttemptFails") > 0 && !hasOwnServer) fs.appendFileSync(connectionLog, "refused\n");
  if (count("OutNoRoutes") > 0) fs.appendFileSync(connectionLog, "unroutable\n");

  // The kernel delivers what a process sent before it ended. Here that is our job.
  signalTarget("SIGKILL");
  setTimeout(() => process.exit(), flushLimitMs);
  await Promise.all(flushes);
  process.exit();
}

/** A script that calls a function of that kind. `argument` is source text. */
export function scriptOf(main: (argument: never) => unknown, argument: string): string {
  // A compiler that keeps function names wraps each inner function in `__name`.
  return `const __name = (value) => value;\n(${main})(${argument});\n`;
}
