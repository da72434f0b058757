import { loopbackServer, teaEvaluate, tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";

const is = (path, literal) => ({
  op: "equality",
  operands: [{ pointer: `/interactions/${path}` }, { literal }],
});
const not = (check) => ({ op: "not", operands: [check] });
const IN_STOCK = is("look/response-body/stock", 3);
const LOOK = { method: "GET", pathTemplate: "/stock" };
const NAMES = { interfaceId: "shop", operationId: "stock" };

/** Relays to the test's server, which can then tell a mutated shop by its path. */
const shop = (upstream) => `
const path = "/clean", allowance = 9;
require("node:http").createServer(async (_, response) => {
  const answer = allowance ? await fetch("${upstream}" + path) : new Response("{}", { status: 429, headers: { "retry-after": "900" } });
  response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
}).listen(process.env.PORT, "127.0.0.1");`;

/** Refuses every other request to a path. */
function limited(body, isLimited = (_path) => true) {
  const calls = {};
  return loopbackServer(({ url }, response) => {
    calls[url] = (calls[url] ?? 0) + 1;
    const isRefused = isLimited(url) && calls[url] % 2 === 1;
    response
      .writeHead(isRefused ? 429 : 200, { "content-type": "application/json", "retry-after-ms": 5 })
      .end(JSON.stringify(isRefused ? { error: "Later" } : body));
  });
}

async function run(url, check, defect) {
  const server = { target: "node", targetArgs: ["shop.cjs"], portEnvironmentKey: "PORT" };
  const place = defect
    ? { server: { ...server, readyTimeoutMs: 60_000 } }
    : { port: Number(new URL(url).port) };
  const origin = { scheme: "http", host: "127.0.0.1", addresses: ["127.0.0.1"], ...place };
  const responseDescriptor = { permittedKeys: ["stock"], types: { stock: "number" } };
  const operations = [
    { operationId: "stock", ...LOOK, stateChangeMarker: false, responseDescriptor },
  ];
  const cwd = tempFolder({
    "shop.cjs": shop(url),
    "evals/evaluation.json": {
      registry: [{ kind: "api", interfaceId: "shop", ...origin }],
      launch: { root: ".." },
      workspace: { kind: "copy" },
      confinement: false,
      trials: 1,
    },
    "evals/contract.json": {
      behaviors: [{ id: "B-001", severity: "critical", oracles: ["O-001"] }],
      oracles: [{ id: "O-001", check }],
      permittedInterfaces: [{ logicalId: "shop", kind: "api", operations }],
      interactionPlan: [{ stepId: "look", ...NAMES }],
    },
    "evals/probes/P-001.probe.json": {
      behaviorId: "B-001",
      qualification: { route: "clean-control" },
    },
    ...(defect && filesOf(defect)),
  });
  const { stdout, stderr } = await teaEvaluate(["run", "--json", "--evaluation", "evals"], { cwd });
  const { exitCode, probes, openTrials } = JSON.parse(stdout);
  const states = () => probes.map(({ state }) => state);
  return { exitCode, states, openTrials, said: stdout + stderr };
}

function filesOf({ find, replace, predicate = not(is("observed/response-body/stock", 3)) }) {
  return {
    "evals/mutations/M-001.mutation.json": {
      targetArtifact: "shop.cjs",
      operator: { find, replace },
    },
    "evals/probes/P-002.probe.json": {
      behaviorId: "B-001",
      defects: [{ summary: "The stock is wrong." }],
      defectSignature: {
        interfaceKind: "api",
        ...LOOK,
        observableChannel: "response-body",
        condition: { predicate },
      },
      qualification: { route: "controlled-mutation", mutation: "M-001" },
    },
    "evals/policy/scoring-policy.json": {
      severityFloor: "material",
      confidenceThreshold: 0.7,
      catchThreshold: 0.5,
      minimumTrialCount: 1,
    },
  };
}

/** Lets the preflight's two calls through, so that only the trial meets the limit. */
const afterPreflight =
  (calls = 0) =>
  () =>
    ++calls > 2;

test("a rate limit fails neither the preflight nor a clean control", async () => {
  const { exitCode, said } = await run(await limited({ stock: 3 }), IN_STOCK);
  expect(exitCode, said).toBe(0);
});

test("a rate limit does not pass a negated oracle", async () => {
  const url = await limited({ stock: -1 }, afterPreflight());
  const { exitCode, said } = await run(url, not(is("look/response-body/stock", -1)));
  expect(exitCode, said).toBe(2);
});

test("a rate limit does not catch a defect", async () => {
  const url = await limited({ stock: 3 }, (path) => path === "/harmless");
  const { states } = await run(url, IN_STOCK, { find: "/clean", replace: "/harmless" });
  expect(states()).toEqual(["passed-clean-control", "missed"]);
});

test("a defect that refuses for ever is caught if its probe names the 429, and else could not run", async () => {
  const url = await limited({ stock: 3 }, () => false);
  const defect = { find: "allowance = 9", replace: "allowance = 0" };
  const operands = [
    is("observed/response-status", 429),
    not(is("observed/response-body/stock", 3)),
  ];
  const named = await run(url, IN_STOCK, { ...defect, predicate: { op: "all", operands } });
  expect(named.states()).toEqual(["passed-clean-control", "caught"]);

  const unnamed = await run(url, IN_STOCK, defect);
  expect(unnamed.exitCode).toBe(12);
  expect(unnamed.openTrials[0].problem).toContain("If the defect causes the 429");
});
