import type { DeclaredEndpoint, Json, Observation, TargetCall } from "@plumbline/contracts";
import type { z } from "zod";

/** An agent's request as a call to the target. */
export type Request = {
  call: Omit<TargetCall, "interfaceId" | "operationId">;
  /** Without one the call is still made, but it is not recorded and cannot be cited. */
  operation: DeclaredEndpoint | undefined;
  /** How the request was understood, which the agent is shown. */
  sent: Record<string, Json>;
};

/** How an agent reaches one kind of interface. */
export type ToolKind<Input> = {
  input: z.ZodObject & z.ZodType<Input>;
  describe(operations: DeclaredEndpoint[]): string;
  /** A string says why the request cannot be sent. */
  read(input: Input, operations: DeclaredEndpoint[]): Request | string;
  show(observation: Observation): Record<string, Json>;
};
