import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  addressOf,
  headlessBrowser,
  teaEvaluate,
  teaView,
  tempFolder,
} from "@plumbline/test-support";
import { expect, test } from "vitest";

const open = headlessBrowser();

test("view prints its address, serves pages with no network, and ends on a signal", async (context) => {
  const { url, program } = await teaView(["--json"], { cwd: tempFolder() });
  const page = await open(context, url);
  expect(await page.getByRole("heading", { level: 1 }).textContent()).toBe("Runs");
  expect(await page.evaluate("htmx.config.allowEval")).toBe(false);
  program.child.kill("SIGTERM");
  expect(JSON.parse((await program).stdout)).toEqual({ url, exitCode: 0 });
});

test.runIf(process.platform === "linux")(
  "view hands its address to the desktop's browser",
  async () => {
    const cwd = tempFolder({ "bin/xdg-open": '#!/bin/sh\necho "$1" > opened\n' });
    const env = { PATH: `${join(cwd, "bin")}:${process.env.PATH}` };
    const url = await addressOf(teaEvaluate(["view"], { cwd, env }));
    const opened = join(cwd, "opened");
    await expect.poll(() => existsSync(opened) && readFileSync(opened, "utf8")).toBe(`${url}\n`);
  },
);
