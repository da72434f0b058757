// Node's `fetch`, and the database clients of Node and Python, ignore the proxy variables. These
// hooks show them the way to a listed host, and note each connection that fails. They grant
// nothing: the host's side decides what can be reached.
import { mkdir, writeFile } from "node:fs/promises";
import type { Socket } from "node:net";
import { delimiter, join } from "node:path";
import { scriptOf } from "./inside.js";

/** For a listed `host:port`, the port on the sandbox's loopback that leads there. */
export type LocalPorts = Record<string, number>;

/** Writes the hooks, and gives the variables that load them beside a target's own. */
export async function writeHooks(
  folder: string,
  localPorts: LocalPorts,
): Promise<(env: NodeJS.ProcessEnv) => NodeJS.ProcessEnv> {
  const [node, python] = [join(folder, "preload.cjs"), join(folder, "python")];
  const ports = JSON.stringify(localPorts);
  await mkdir(python);
  await writeFile(node, scriptOf(nodeHook, ports));
  await writeFile(join(python, "sitecustomize.py"), `LOCAL_PORTS = ${ports}\n${PYTHON_HOOK}`);
  return ({ NODE_OPTIONS = "", PYTHONPATH }) => ({
    NODE_OPTIONS: `--require ${JSON.stringify(node)} ${NODE_OPTIONS}`.trim(),
    PYTHONPATH: PYTHONPATH ? python + delimiter + PYTHONPATH : python,
  });
}

/** Runs from its own source text, so it may use nothing but its argument and Node's globals. */
function nodeHook(localPorts: LocalPorts): void {
  // A project may pin a Node that is too old for this; it then has the proxy variables alone.
  const prototype = process.getBuiltinModule?.("node:net").Socket.prototype;
  if (!prototype) return;
  const log = process.env.PLUMBLINE_CONNECTIONS ?? "";
  const noted = new Set<string>();
  const note = (line: string): void => {
    if (noted.has(line)) return;
    noted.add(line);
    try {
      process.getBuiltinModule("node:fs").appendFileSync(log, `${line}\n`);
    } catch {
      // The target must not fail for a note of ours.
    }
  };

  const { connect } = prototype;
  prototype.connect = function (this: Socket, ...given: unknown[]): Socket {
    // `net.connect` hands its arguments on as one array.
    const [first, ...rest] = given.flat();
    const options: { host?: string; port?: unknown; path?: string } =
      typeof first === "object"
        ? { ...first }
        : { port: first, host: rest.find((one) => typeof one === "string") };
    if (options.path || !Number(options.port)) return Reflect.apply(connect, this, given);

    const host = String(options.host || "localhost").toLowerCase();
    const { errorMonitor } = process.getBuiltinModule("node:events");
    const fail = (): void => note(`failed ${host} ${options.port}`);
    this.once(errorMonitor as never, fail).once("connect", () => {
      this.off(errorMonitor, fail);
      note(`reached ${host} ${options.port}`);
    });
    const port = localPorts[`${host}:${options.port}`];
    const callbacks = rest.filter((one) => typeof one === "function");
    const args = port ? [{ ...options, host: "127.0.0.1", port }, ...callbacks] : given;
    return Reflect.apply(connect, this, args);
  };
}

const PYTHON_HOOK = `
import os, socket, sys

LOG = os.environ.get("PLUMBLINE_CONNECTIONS")
noted = set()
real_lookup = socket.getaddrinfo
# A client keeps its own port, so a listed name resolves to an address that stands for it.
STAND_INS = {key: "127.77.%d.%d" % divmod(port, 256) for key, port in LOCAL_PORTS.items()}
STOOD_FOR = {STAND_INS[key]: port for key, port in LOCAL_PORTS.items()}


def key_of(host, port):
    name = host.decode("latin-1") if isinstance(host, bytes) else host
    return ("%s:%s" % (name, port)).lower()


def note(outcome, key):
    line = "%s %s\\n" % (outcome, " ".join(key.rsplit(":", 1)))
    if LOG and line not in noted:
        noted.add(line)
        try:
            with open(LOG, "a") as log:
                log.write(line)
        except (OSError, UnicodeError):
            pass


def getaddrinfo(host, port, *args, **kwargs):
    key = key_of(host, port)
    try:
        return real_lookup(STAND_INS.get(key, host), port, *args, **kwargs)
    except socket.gaierror:
        note("failed", key)
        raise


def watched(real):
    def connect(self, address):
        if not isinstance(address, tuple) or len(address) < 2 or self.type & 15 != socket.SOCK_STREAM:
            return real(self, address)
        key = key_of(*address[:2])
        port = LOCAL_PORTS.get(key) or STOOD_FOR.get(address[0])
        try:
            return real(self, ("127.0.0.1", port) if port else address)
        finally:
            # On a loopback, even a connection that does not block is settled by now.
            try:
                self.getpeername()
                note("reached", key)
            except OSError:
                note("failed", key)

    return connect


socket.getaddrinfo = getaddrinfo
socket.socket.connect = watched(socket.socket.connect)
socket.socket.connect_ex = watched(socket.socket.connect_ex)

# Hand over to the module of the same name that this one would hide.
sys.path[:] = [path for path in sys.path if path != os.path.dirname(__file__)]
sys.plumbline_hook = sys.modules.pop(__name__)
try:
    import sitecustomize
except ImportError:
    pass
finally:
    sys.modules.setdefault(__name__, sys.plumbline_hook)
`;
