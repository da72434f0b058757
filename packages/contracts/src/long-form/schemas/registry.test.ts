import { HTTP } from "@plumbline/test-support/long-form";
import { expect, test } from "vitest";
import { load } from "../example.fixtures.js";

test("a host may have capitals, and a started server a limit on its log", async () => {
  const server = {
    target: "bin/quote.mjs",
    portEnvironmentKey: "PORT",
    readyTimeoutMs: 1000,
    maxOutputBytes: 4096,
  };
  const { targets } = await load(...HTTP, {
    "evaluation.json": {
      "registry.0.host": "LocalHost",
      "registry.0.port": undefined,
      "registry.0.server": server,
    },
  });
  expect(targets).toMatchObject([{ origin: { host: "localhost" } }]);
});

test("a program at the top of the project is named with ./, which leads nowhere above it", async () => {
  const named = (target) => load({ "evaluation.json": { "registry.0.target": target } });
  expect((await named("./quote.mjs")).targets).toMatchObject([
    { program: { command: "./quote.mjs" } },
  ]);
  await expect(named("./../quote.mjs")).rejects.toThrow("must be a relative path");
});
