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
