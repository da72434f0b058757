import { spawnSync } from "node:child_process";
import { loopbackServer } from "@plumbline/test-support";
import { describe, expect } from "vitest";
import { command, confinedTest, open, printed, program, project } from "../../project.fixtures.js";

const isInstalled = (name: string) => spawnSync(name, ["--version"]).status === 0;

/** Clients that print what they get from `HOST:PORT`, and say nothing of a failure. */
const CLIENTS = {
  "Node's fetch": [
    "node",
    'fetch("http://HOST:PORT").then((r) => r.text()).then(console.log, () => {})',
  ],
  "a Node socket": [
    "node",
    `const socket = new (require("node:net").Socket)().on("error", () => {});
    socket.connect(PORT, "HOST", () => socket.write("GET / HTTP/1.0\\r\\n\\r\\n"));
    socket.on("data", (text) => console.log(String(text).slice(-4)));`,
  ],
  "Python's urllib": [
    "python3",
    `import contextlib, urllib.request
with contextlib.suppress(OSError): print(urllib.request.urlopen("http://HOST:PORT").read().decode())`,
  ],
  "Python's asyncio": [
    "python3",
    `import asyncio, contextlib
async def main():
    reader, writer = await asyncio.open_connection("HOST", PORT)
    writer.write(b"GET / HTTP/1.0\\r\\n\\r\\n")
    print((await reader.read())[-4:].decode())
with contextlib.suppress(OSError): asyncio.run(main())`,
  ],
  curl: ["curl", "curl -s http://HOST:PORT || true"],
};

async function listening(): Promise<number> {
  return Number(new URL(await loopbackServer((_, response) => response.end("here"))).port);
}

async function run([tool, script], { host = "", port = 0, egress = [], form = "short" }) {
  const files = { client: script.replaceAll("HOST", host).replaceAll("PORT", String(port)) };
  const target = command(program([tool === "curl" ? "sh" : tool, "client"], { egress }));
  const testbed = await open(project(files, target, { confined: true, form }));
  return { output: await printed(testbed, ""), blocked: testbed.blockedConnections().join() };
}

for (const [name, client] of Object.entries(CLIENTS)) {
  describe.runIf(isInstalled(client[0]))(name, () => {
    confinedTest("is told which line lets it reach a local service", async () => {
      const [host, port] = ["127.0.0.1", await listening()];
      const { output, blocked } = await run(client, { host, port });
      expect(output).toBe("");
      expect(blocked).toContain(`\nnetwork: [${host}:${port}]`);
      expect(await run(client, { host, port, egress: [{ host, port }] })).toEqual({
        output: "here",
        blocked: "",
      });
    });

    confinedTest("is told the name that it could not look up", async () => {
      const [host, port] = ["shop.localhost", await listening()];
      // curl keeps this domain from the proxy, like all that ends in a name of NO_PROXY.
      const script = client[1].replace("curl", "curl --noproxy ''");
      const { output, blocked } = await run([client[0], script], { host, port });
      expect(output).toBe("");
      expect(blocked).toContain(`\nnetwork: [${host}:${port}]`);
    });
  });
}

confinedTest("a client without a proxy setting finds a listed name", async () => {
  const port = await listening();
  // This spelling resolves, yet is not taken for loopback.
  const listed = { host: "localhost", port, egress: [{ host: "LOCALHOST", port }] };
  for (const client of [CLIENTS["a Node socket"], CLIENTS["Python's asyncio"]]) {
    if (isInstalled(client[0]))
      expect(await run(client, listed)).toEqual({ output: "here", blocked: "" });
  }
});

confinedTest("the line keeps the hosts that are listed, in either form", async () => {
  const [port, other] = [await listening(), await listening()];
  const setting = { host: "localhost", port, egress: [{ host: "127.0.0.1", port: other }] };
  const client = CLIENTS["Node's fetch"];
  expect((await run(client, setting)).blocked).toContain(
    `network: [127.0.0.1:${other}, localhost:${port}]`,
  );
  expect((await run(client, { ...setting, form: "long" })).blocked).toContain(
    `"egress": [{"host":"127.0.0.1","port":${other}},{"host":"localhost","port":${port}}]`,
  );
});

confinedTest("waiting for a server of its own is not being blocked", async () => {
  const script = `const ask = () => fetch("http://127.0.0.1:PORT").then((r) => r.text());
    ask().catch(() => require("node:http").createServer((_, r) => r.end("own")).listen(PORT, () =>
      ask().then((text) => { console.log(text); process.exit(); })));`;
  expect(await run(["node", script], { port: await listening() })).toEqual({
    output: "own",
    blocked: "",
  });
});

confinedTest("a connection whose address cannot be told is still reported", async () => {
  const script = `delete process.env.NODE_OPTIONS;
    require("node:child_process").spawnSync("node", ["-e", "net.connect(PORT)"]);`;
  expect((await run(["node", script], { port: await listening() })).blocked).toMatch(
    /cannot be told.*\nnetwork: \[HOST:443\]/,
  );
});

describe.runIf(isInstalled("python3"))("Python", () => {
  confinedTest("still loads a sitecustomize of the user's, and keeps its own path", async () => {
    const files = { "lib/sitecustomize.py": "print('mine')" };
    const target = command(program(["python3", "-c", ""], { environmentKeys: ["PYTHONPATH"] }));
    const testbed = await open(project(files, target, { confined: true }), {
      env: { PYTHONPATH: "lib" },
    });
    expect(await printed(testbed, "")).toBe("mine");
  });
});
