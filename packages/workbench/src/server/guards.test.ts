import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { serve } from "./server.fixtures.js";
import { startWorkbench } from "./start.js";

test("it answers to its own address and to localhost, and to no other Host", async () => {
  const { url, send } = await serve(tempFolder());
  const { port } = new URL(url);
  const statusFor = async (Host) => (await send("/", { headers: { Host } })).status;
  expect(url).toBe(`http://127.0.0.1:${port}/`);
  for (const host of [`127.0.0.1:${port}`, `localhost:${port}`, `LOCALHOST:${port}`])
    expect(await statusFor(host), host).toBe(200);
  for (const host of [
    `other.test:${port}`,
    `localhost.other.test:${port}`,
    "127.0.0.1:1",
    "localhost",
  ])
    expect(await statusFor(host), host).toBe(403);
});

test("it refuses what another site's page sends, but for a link that is followed", async () => {
  const { url, send } = await serve(tempFolder());
  const { origin, port } = new URL(url);
  const statusOf = async (method, headers) => (await send("/none", { method, headers })).status;
  const link = { "Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document" };
  for (const method of ["GET", "POST", "DELETE"]) {
    expect(await statusOf(method, { Origin: origin, "Sec-Fetch-Site": "same-origin" })).toBe(404);
    for (const Origin of [
      "null",
      "http://other.test",
      "http://127.0.0.1:1",
      `https://127.0.0.1:${port}`,
    ])
      expect(await statusOf(method, { Origin }), Origin).toBe(403);
    for (const site of ["cross-site", "same-site"])
      expect(await statusOf(method, { "Sec-Fetch-Site": site }), site).toBe(403);
    expect(await statusOf(method, link)).toBe(method === "GET" ? 404 : 403);
  }
});

test.each(["/", "/none", "/assets/htmx.js"])(
  "%s cannot be framed, sniffed or cached",
  async (path) => {
    const { headers } = await (await serve(tempFolder())).send(path);
    expect(headers).toMatchObject({
      "x-frame-options": "DENY",
      "x-content-type-options": "nosniff",
      "cache-control": "no-store",
    });
    expect(headers["content-security-policy"].split("; ")).toEqual(
      expect.arrayContaining(["default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"]),
    );
  },
);

test("a body is limited", async () => {
  const { send } = await serve(tempFolder());
  const post = (bytes, headers) =>
    send("/none", { method: "POST", headers, body: "x".repeat(bytes) });
  expect((await post(65_536)).status).toBe(404);
  expect(await post(65_537)).toMatchObject({ status: 413, body: expect.stringContaining("64 kB") });
  expect((await post(65_537, { "Transfer-Encoding": "chunked" })).status).toBe(413);
});

test("a port that is taken, or a folder that is missing, is named", async () => {
  const folder = tempFolder();
  const port = Number(new URL((await serve(folder)).url).port);
  await expect(startWorkbench(folder, { port })).rejects.toThrow(`cannot listen on port ${port}`);
  await expect(startWorkbench(`${folder}/none`)).rejects.toThrow("does not exist");
});

test("closing waits for a request in flight", async () => {
  const { url, close } = await startWorkbench(tempFolder());
  const sent = request(url, { agent: false, headers: { Expect: "100-continue" } }).end();
  const answered = once(sent, "response");
  await once(sent, "continue");
  await close();
  const [response] = await answered;
  expect(await text(response)).toContain("No evaluation here");
});
