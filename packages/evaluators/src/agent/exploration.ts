import type { Address, CallTarget, DeclaredEndpoint, Observation } from "@plumbline/contracts";
import type { z } from "zod";
import { mcpTool, promptTool } from "./argument-tools.js";
import { commandTool } from "./command-tool.js";
import { httpTool } from "./http-tool.js";
import type { Request, ToolKind } from "./tool.js";

export type ToolResult = { text: string; isError: boolean };

export type Tool = {
  name: string;
  description: string;
  input: z.ZodObject;
  call(input: unknown): Promise<ToolResult>;
};

export type ExplorationOptions = {
  operations: DeclaredEndpoint[];
  callTarget: CallTarget;
  budget: number;
  nonce: string;
  label: string;
  /** The sequence number of the plan's last call. */
  lastSequence: number;
};

const TOOL_KINDS: Record<Address["kind"], ToolKind<unknown>> = {
  cli: commandTool,
  api: httpTool,
  mcp: mcpTool,
  prompt: promptTool,
  function: promptTool,
};

/** An agent's calls to the target in one trial: one at a time, recorded, and within a budget. */
export class Exploration {
  readonly observations: Observation[] = [];
  readonly #options: ExplorationOptions;
  readonly #failure = new AbortController();
  #spent = 0;
  #last: Promise<unknown> = Promise.resolve();

  constructor(options: ExplorationOptions) {
    this.#options = options;
  }

  /** Aborts, with the error, when the target could not run. The agent must not grade that. */
  get failure(): AbortSignal {
    return this.#failure.signal;
  }

  /** One tool for each interface. */
  tools(): Tool[] {
    const { operations } = this.#options;
    const kinds = new Map(operations.map((one) => [one.interfaceId, TOOL_KINDS[one.address.kind]]));
    return [...kinds].map(([name, kind]) => {
      const own = operations.filter(({ interfaceId }) => interfaceId === name);
      const call = (input: unknown): Promise<ToolResult> => {
        const result = this.#last.then(() => this.#call(name, kind, kind.read(input, own)));
        this.#last = result.catch((error: unknown) => this.#failure.abort(error));
        return result;
      };
      return { name, description: kind.describe(own), input: kind.input, call };
    });
  }

  /** Refuses calls that are still queued, and waits for the one in flight. */
  async finish(): Promise<void> {
    this.#spent = Number.POSITIVE_INFINITY;
    await this.#last;
  }

  async #call(
    interfaceId: string,
    kind: ToolKind<unknown>,
    request: Request | string,
  ): Promise<ToolResult> {
    const { callTarget, budget, nonce, label, lastSequence } = this.#options;
    this.failure.throwIfAborted();
    if (typeof request === "string") return refusal(request);
    if (this.#spent >= budget) return refusal(`the budget of ${budget} calls is spent; answer now`);
    // A target that learnt the nonce could forge the agent's answer.
    if (JSON.stringify(request.call).includes(nonce))
      return refusal("an input may not hold the nonce");

    const { call, operation, sent } = request;
    const number = this.observations.length + 1;
    const observationId = `${label}-call-${number}`;
    const outcome = await callTarget(
      { ...call, interfaceId, operationId: operation?.operationId ?? "unmatched" },
      { observationId, sequence: lastSequence + number },
    );
    if (outcome.status === "denied") return refusal(outcome.reason);
    this.#spent += 1;
    if (operation)
      this.observations.push({ ...outcome.observation, provenance: "evaluator-chosen" });
    const receipt = operation ? { observationId, recorded: true } : { recorded: false };
    const text = JSON.stringify({ ...receipt, sent, ...kind.show(outcome.observation) });
    return { text, isError: false };
  }
}

function refusal(reason: string): ToolResult {
  return { text: JSON.stringify({ recorded: false, error: reason }), isError: true };
}
