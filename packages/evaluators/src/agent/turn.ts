import { randomBytes } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Observation } from "@plumbline/contracts";
import { withScratch } from "@plumbline/io";
import {
  type AgentResult,
  type AgentTurn,
  JudgeFatalError,
  type LimitedServices,
  type Reading,
  readJsonAnswer,
  runAgent,
} from "@plumbline/judge-client";
import { readAnswerBlock } from "../answer-block.js";
import { EvaluatorError } from "../evaluator.js";
import { type Keys, type Rows, readRows } from "../rows/schema.js";
import { Exploration, type ExplorationOptions } from "./exploration.js";
import { agentPrompt, shownObservation } from "./prompt.js";

const SERVER_NAME = "tea-evaluate";

export type Launch = Omit<AgentTurn, "prompt" | "access" | "cwd">;

export type Assignment = Omit<ExplorationOptions, "nonce"> & {
  services: LimitedServices;
  instructions: string;
  data: object;
  keys: Keys;
};

type Attempt = { reading: Reading<Rows>; reply: string; stderr: string; calls: Observation[] };

/** Runs the agent with the bridge as its only tool, and reads its rows, after one repair if need be. */
export async function takeTurn(
  launch: Launch,
  assignment: Assignment,
): Promise<{ answer: Rows; calls: Observation[] }> {
  const first = await attempt(launch, assignment);
  const { calls } = first;
  if (first.reading.ok) return { answer: first.reading.value, calls };

  // The exploring is done and paid for, so the repair only writes it up.
  const {
    reply,
    reading: { problem },
  } = first;
  const repair = { problem, reply, observations: calls.map(shownObservation) };
  const data = { ...assignment.data, repair };
  const {
    reading,
    reply: stdout,
    stderr,
  } = await attempt(launch, { ...assignment, data, budget: 0 });
  if (reading.ok) return { answer: reading.value, calls };
  const message = `the agent gave an unusable answer, also when repaired: ${reading.problem}`;
  throw new EvaluatorError(message, { stdout, stderr });
}

async function attempt(
  launch: Launch,
  { services, instructions, data, keys, ...limits }: Assignment,
): Promise<Attempt> {
  const nonce = randomBytes(16).toString("hex");
  const prompt = agentPrompt(instructions, nonce, { ...data, callBudget: limits.budget });
  const { result, calls } = await services.call("agent", {
    async send() {
      const exploration = new Exploration({ ...limits, nonce });
      const result = await explore(launch, prompt, exploration);
      exploration.failure.throwIfAborted();
      return { result, calls: exploration.observations };
    },
    // A call may have changed the workspace, so after one the whole trial has to start again.
    limitIn: (turn) => (turn.calls.length === 0 ? limitIn(turn.result) : undefined),
    chars: prompt.length,
    signal: launch.signal ?? new AbortController().signal,
  });

  const { stderr } = result;
  if (result.status === "failed" && result.verdict.type === "fatal") {
    throw new JudgeFatalError(result.verdict.kind, result.reason);
  }
  if (result.status !== "replied") throw new EvaluatorError(result.reason, { stderr });
  const block = readAnswerBlock(result.text, nonce);
  const reading = block.ok ? readJsonAnswer(block.value, (value) => readRows(value, keys)) : block;
  return { reading, reply: result.text, stderr, calls };
}

function limitIn(result: AgentResult): { waitMs: number | undefined } | undefined {
  if (result.status !== "failed" || result.verdict.type !== "retry") return undefined;
  const { cause, waitMs } = result.verdict;
  return cause === "rate-limited" || cause === "overloaded" ? { waitMs } : undefined;
}

async function explore(
  launch: Launch,
  prompt: string,
  exploration: Exploration,
): Promise<AgentResult> {
  // The MCP SDK is slow to load, and only this kind of evaluator needs it.
  const { openBridge } = await import("./bridge.js");
  const bridge = await openBridge(SERVER_NAME, exploration.tools());
  const signal = AbortSignal.any([exploration.failure, ...(launch.signal ? [launch.signal] : [])]);
  try {
    return await withScratch(async (scratch) => {
      const [cwd, configFile] = [join(scratch, "empty"), join(scratch, "mcp.json")];
      await mkdir(cwd);
      await writeFile(configFile, JSON.stringify({ mcpServers: { [SERVER_NAME]: bridge.launch } }));
      const access = { kind: "mcp", configFile, serverName: SERVER_NAME } as const;
      return runAgent({ ...launch, prompt, access, cwd, signal });
    });
  } finally {
    await exploration.finish();
    await bridge.close();
  }
}
