import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, expect, type TestContext } from "vitest";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export type OpenPage = (
  test: TestContext,
  fileOrUrl: string,
  options?: BrowserContextOptions,
) => Promise<Page>;

function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/**
 * Call once at the top of a test file: `const open = headlessBrowser()`, then in a test
 * `await open(context, file)`. The test is skipped, saying so, where there is no Chromium. It
 * fails if the page throws, breaks its own security policy or requests anything but itself.
 * Given the URL of a server on 127.0.0.1, it may request anything of that server.
 */
export function headlessBrowser(): OpenPage {
  const executablePath = findChromium();
  let browser: Promise<Browser> | undefined;
  if (!executablePath) console.warn("No chromium on PATH: the browser tests are skipped.");
  afterAll(async () => (await browser)?.close());

  return async (test, fileOrUrl, options) => {
    test.skip(!executablePath, "no chromium on PATH");
    browser ??= import("playwright-core").then(({ chromium }) =>
      chromium.launch({ executablePath, args: QUIET }),
    );
    const server = /^http:\/\/127\.0\.0\.1:\d+\//.exec(fileOrUrl)?.[0];
    const url = server ? fileOrUrl : pathToFileURL(fileOrUrl).href;
    const isOwn = (other: string): boolean => (server ? other.startsWith(server) : other === url);
    const page = await (await browser).newPage({ offline: !server, ...options });
    if (server)
      await page.route(
        (other) => !isOwn(other.href),
        (route) => route.abort(),
      );
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => !isOwn(request.url()) && faults.push(request.url()));
    test.onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}
