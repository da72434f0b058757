import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer, get, type IncomingMessage, type ServerResponse } from "node:http";
import { join } from "node:path";
import { loopbackServer, tempFolder, writeFiles } from "@plumbline/test-support";
import { expect, onTestFinished, test, vi } from "vitest";
import { sha256 } from "../json/write.js";
import { ticketData } from "../tickets.fixtures.js";
import { downloadData } from "./download.js";
import { RELEASE } from "./pins.js";

const COMMIT = "c".repeat(40);
const POOL = "learning/a b/part#1.parquet";
const pool = randomBytes(200_000);

/** Returns true if it has answered the request. */
type Fault = (request: IncomingMessage, response: ServerResponse) => unknown;

/** A Hub that lists two files a page, and sends large files to a storage host. */
async function setUp(fault: Fault = () => false, extra: Record<string, string> = {}) {
  const data = await ticketData();
  const files = new Map([
    [POOL, pool],
    ...Object.entries(extra).map(([name, text]) => [name, Buffer.from(text)]),
  ]);
  for (const name of ["manifest.json", "release.json", "tasks.json", data.tasks[0].corpus_path]) {
    if (!files.has(name)) files.set(name, readFileSync(join(data.path, name)));
  }
  const manifest = JSON.parse(files.get("manifest.json"));
  manifest.files[POOL] = { sha256: sha256(pool) };
  files.set("manifest.json", Buffer.from(JSON.stringify(manifest)));
  const isLarge = (path: string) => !path.endsWith(".json");
  const entries = [...files].map(([path, bytes]) => ({
    type: "file",
    path,
    size: bytes.length,
    oid: createHash("sha1")
      .update(`blob ${bytes.length}\0`)
      .update(isLarge(path) ? "pointer" : bytes)
      .digest("hex"),
    lfs: isLarge(path) ? { oid: sha256(bytes) } : undefined,
  }));
  const listing = [{ type: "directory", path: "corpora" }, ...entries];
  const requests = [];

  const serve = (route) =>
    loopbackServer((request, response) => {
      const { authorization: token, range } = request.headers;
      requests.push({ url: request.url, token, range });
      if (!fault(request, response)) route(new URL(request.url, endpoint), response, range);
    });
  const send = (url: URL, response: ServerResponse, range?: string) => {
    const from = Number(/\d+/.exec(range ?? "0")[0]);
    response
      .writeHead(range ? 206 : 200)
      .end(files.get(url.searchParams.get("file")).subarray(from));
  };
  const storage = await serve(send);
  const endpoint = await serve((url: URL, response: ServerResponse, range?: string) => {
    if (url.pathname === "/cache") return send(url, response, range);
    if (url.pathname.includes("/revision/")) return response.end(JSON.stringify({ sha: COMMIT }));
    if (url.pathname.endsWith(`/tree/${COMMIT}`)) {
      const from = Number(url.searchParams.get("from"));
      const next = `<${endpoint}${url.pathname}?from=${from + 2}>; rel="next"`;
      if (from + 2 < listing.length) response.setHeader("link", next);
      return response.end(JSON.stringify(listing.slice(from, from + 2)));
    }
    const encoded = url.pathname.split(`/resolve/${COMMIT}/`)[1];
    const host = isLarge(encoded) ? `${storage}/storage` : "/cache";
    response.writeHead(302, { location: `${host}?file=${encoded}` }).end();
  });
  const output = join(tempFolder(), "data");
  const download = (options = {}) =>
    downloadData({ endpoint, output, token: "secret", ...options });
  return { download, output, requests, endpoint };
}

const isPool = ({ url }) => url.startsWith("/storage?file=learning");

test("fetches the pinned release without the pool, and only once", async () => {
  const { download, output, requests } = await setUp();
  expect(await download()).toEqual({
    commit: COMMIT,
    fetched: 4,
    kept: 0,
    line: {
      verified_files: 3,
      tasks: 3,
      learning_verified: false,
      revision: RELEASE.dataset.revision,
    },
  });
  expect(requests[0].url).toContain(
    `${RELEASE.dataset.repo_id}/revision/${RELEASE.dataset.revision}`,
  );
  expect(readdirSync(output)).toEqual(["corpora", "manifest.json", "release.json", "tasks.json"]);
  for (const { url, token } of requests) {
    expect(token, url).toBe(url.startsWith("/storage") ? undefined : "Bearer secret");
  }
  writeFiles(output, { "tasks.json": "damaged" });
  expect(await download({ withLearning: true })).toMatchObject({
    ...{ fetched: 2, kept: 3 },
    line: { verified_files: 4, learning_verified: true },
  });
});

test("a folder of other data is not written over", async () => {
  const { download, output } = await setUp();
  writeFiles(output, { "tasks.json": "mine" });
  await expect(download()).rejects.toThrow('"tasks.json" would be replaced');
  expect(readdirSync(output)).toEqual(["tasks.json"]);
});

/** Sets a proxy, without a scheme, that answers a plain request by `serve` and no tunnel. */
async function useProxy(serve, tunnelStatus = 403) {
  const seen = [];
  const proxy = createServer((request, response) => {
    seen.push(request.url);
    serve(request, response);
  }).on("connect", ({ url }, client) => {
    seen.push(url);
    client.end(`HTTP/1.1 ${tunnelStatus} No\r\n\r\n`);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    vi.unstubAllEnvs();
    proxy.close();
  });
  const address = `127.0.0.1:${proxy.address().port}`;
  for (const name of ["http_proxy", "https_proxy"]) vi.stubEnv(name, `me:hush@${address}`);
  vi.stubEnv("no_proxy", "");
  return { seen, address };
}

test("a proxy carries every request but those to this machine", async () => {
  const { download, requests, endpoint } = await setUp();
  const { seen } = await useProxy(({ url, headers }, response) =>
    get(url.replace("http://hub.invalid", endpoint), { headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    ),
  );
  expect((await download({ endpoint: "http://hub.invalid" })).fetched).toBe(4);
  // The stand-in's later pages and its storage are on the loopback.
  const isLocal = ({ url }) => /from=|^\/storage/.test(url);
  expect(seen).toHaveLength(requests.filter((request) => !isLocal(request)).length);
  expect(seen.filter((url) => !url.startsWith("http://hub.invalid/"))).toEqual([]);
});

test.each([
  ["https", 403, "hub.invalid .have the proxy allow the host"],
  ["https", 407, "user name and password"],
  ["http", 403, ""],
  ["http", 407, "user name and password"],
])("a proxy that refuses %s with %i is named, and asked once", async (scheme, status, advice) => {
  const { seen, address } = await useProxy(
    (_, response) => response.writeHead(status).end(),
    status,
  );
  const endpoint = `${scheme}://hub.invalid`;
  await expect(downloadData({ endpoint, output: tempFolder() })).rejects.toThrow(
    new RegExp(`the proxy ${address} answered ${status}.*${advice}`),
  );
  expect(seen).toHaveLength(1);
});

test("a proxy that is no URL is named by its variable", async () => {
  await useProxy(() => {});
  vi.stubEnv("https_proxy", "me:hush@[");
  await expect(
    downloadData({ endpoint: "https://hub.invalid", output: tempFolder() }),
  ).rejects.toThrow(/^HTTPS_PROXY: must be a URL, such as http:..proxy:3128$/);
});

test("hidden checksums mean a gated repository", async () => {
  const hidden = { oid: "*".repeat(64) };
  const listing = [{ type: "file", path: "a.parquet", size: 9, oid: COMMIT, lfs: hidden }];
  const { download } = await setUp(
    ({ url }, response) => url.includes("/tree/") && response.end(JSON.stringify(listing)),
  );
  await expect(download()).rejects.toThrow(/is gated.*HF_TOKEN/);
});

test.each([
  ["stale", "has expired"],
  [undefined, "if it is private"],
])("a 401 with the token %s says: %s", async (token, message) => {
  const { download } = await setUp((_, response) => response.writeHead(401).end());
  await expect(download({ token })).rejects.toThrow(message);
});

test("outlasts a rate limit, a cut listing, a dropped transfer and an ignored range", async () => {
  const drop = (response: ServerResponse, body: Buffer) =>
    response
      .writeHead(200, { "content-length": pool.length })
      .write(body, () => setTimeout(() => response.destroy(), 100));
  const faults = [
    [/revision/, (response) => response.writeHead(429, { ratelimit: '"api";r=0;t=0' }).end()],
    [/from=2/, (response) => drop(response, Buffer.from("[{"))],
    [/storage.*learning/, (response) => drop(response, pool.subarray(0, 50_000))],
    [/storage.*learning/, (response) => response.end(pool)],
  ];
  const { download, output, requests } = await setUp((request, response) => {
    if (!faults[0]?.[0].test(request.url)) return false;
    faults.shift()[1](response);
    return true;
  });
  await download({ withLearning: true });
  expect(faults).toEqual([]);
  expect(requests.filter(isPool)).toHaveLength(2);
  expect(readFileSync(join(output, POOL)).equals(pool)).toBe(true);
});

test("a later run continues where an interrupted one stopped", async () => {
  const stop = new AbortController();
  const { download, output, requests } = await setUp((request, response) => {
    if (!isPool(request) || stop.signal.aborted) return false;
    response.write(pool.subarray(0, 150_000));
    return true;
  });
  const onProgress = ({ done }) => done > 100_000 && stop.abort();
  await expect(download({ withLearning: true, signal: stop.signal, onProgress })).rejects.toThrow(
    "abort",
  );
  expect(existsSync(join(output, POOL))).toBe(false);
  await download({ withLearning: true });
  expect(requests.filter(isPool)[1].range).toMatch(/^bytes=\d{5,6}-$/);
  expect(readFileSync(join(output, POOL)).equals(pool)).toBe(true);
});

test("content with the wrong checksum is fetched again, never kept", async () => {
  let lies = 1;
  const { download, output } = await setUp(
    (request, response) => isPool(request) && lies-- > 0 && response.end(Buffer.alloc(pool.length)),
  );
  await download({ withLearning: true });
  expect(readFileSync(join(output, POOL)).equals(pool)).toBe(true);
});

test("a refusal is explained and not repeated", async () => {
  const { download, requests } = await setUp((_, response) =>
    response.writeHead(404, { "x-error-code": "RevisionNotFound" }).end(),
  );
  await expect(download({ revision: "refs/pr/1" })).rejects.toThrow(
    "at refs/pr/1: the Hub answered 404: no such revision",
  );
  expect(requests.map(({ url }) => url)).toEqual([
    expect.stringContaining("/revision/refs%2Fpr%2F1"),
  ]);
});

test("nothing is written outside the output folder", async () => {
  const listed = await setUp(undefined, { "../evil.json": "{}" });
  await expect(listed.download()).rejects.toThrow('outside the output folder: "../evil.json"');

  const linked = await setUp();
  const elsewhere = tempFolder();
  writeFiles(linked.output, { keep: "" });
  symlinkSync(elsewhere, join(linked.output, "learning"));
  await expect(linked.download({ withLearning: true })).rejects.toThrow("leads outside");
  expect(readdirSync(elsewhere)).toEqual([]);
});

test("the organizer's references are checked against their release, at a lock file's pin", async () => {
  const release = (hash: string) => JSON.stringify({ references: 0, references_sha256: hash });
  const lock = join(
    tempFolder({ lock: { evaluation: { repo_id: "our/refs", revision: "v1" } } }),
    "lock",
  );
  const good = await setUp(undefined, {
    "references.json": "{}",
    "release.json": release(sha256("{}")),
  });
  expect((await good.download({ organizer: true, lock })).line).toEqual({
    references: 0,
    revision: "v1",
  });
  expect(good.requests[0].url).toContain("/our/refs/revision/v1");
  await expect(good.download({ lock })).rejects.toThrow("dataset: is missing");

  const bad = await setUp(undefined, { "references.json": "{}", "release.json": release("0") });
  await expect(bad.download({ organizer: true })).rejects.toThrow("release.json has 0");
});
