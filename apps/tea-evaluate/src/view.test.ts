import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  addressOf,
  headlessBrowser,
  teaEvaluate,
  teaView,
  tempFolder,
} from "@plumbline/test-support";
import { expect, test } from "vitest";
import { refundProject } from "./run.fixtures.js";

const open = headlessBrowser();

test("a browser follows a run as it starts and ends, then searches it and opens a transcript", async (context) => {
  const cases = [5, 100, 500].map((n) => ({
    id: `c${n}`,
    input: `${n}`,
    expect: { contains: "accepted" },
  }));
  cases.push({ id: "markup", input: "<img src=x>", expect: { contains: "declined" } });
  const project = refundProject({ cases, defects: [] });
  const { url } = await teaView([], { cwd: project.folder });
  const page = await open(context, url, { viewport: { width: 375, height: 700 } });
  const fitsThePhone = async () =>
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(375);
  await page.getByText("No runs yet").waitFor();

  writeFileSync(project.env.HOLD, "");
  const running = project.start("run");
  await page.getByText("3 done of at most 4").waitFor();
  await fitsThePhone();
  await page.getByRole("rowheader").getByRole("link").click();
  await page.getByText("Its results show here when it ends.").waitFor();
  rmSync(project.env.HOLD);
  await page.getByText("3 of 4 cases passed").waitFor();
  expect(JSON.parse((await running).stdout).passRate).toBe(0.75);
  await fitsThePhone();

  await page.getByRole("link", { name: "Cases", exact: true }).click();
  await page.getByRole("searchbox").pressSequentially("declined");
  await page.getByRole("status").getByText("2 of 4 cases").waitFor();
  await page.getByLabel("Result").selectOption("passed");
  await page.waitForURL(/cases\?search=declined&result=passed$/);
  await page.locator("summary", { hasText: "markup" }).press("Enter");
  await page.getByText("declined <img src=x>", { exact: true }).nth(1).waitFor();
  await fitsThePhone();
  await page.reload();
  expect(await page.locator("summary b").allTextContents()).toEqual(["markup"]);
});

test.each(["SIGINT", "SIGTERM"])(
  "view listens on 127.0.0.1 until %s, with --json too",
  async (signal) => {
    const { url, program } = await teaView(["--json"], { cwd: tempFolder() });
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    expect(await (await fetch(url)).text()).toContain("No evaluation here");
    program.child.kill(signal);
    expect(JSON.parse((await program).stdout)).toEqual({ url, exitCode: 0 });
    expect(program.child.signalCode).toBe(signal);
  },
);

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
