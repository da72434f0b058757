import {
  type Binding,
  type Bindings,
  type CallInputs,
  createCallInputs,
  type InputChannel,
  isJsonObject,
  type Operation,
  parseEvidencePointer,
  type TargetCall,
} from "../model/index.js";
import type { InputBinding, LegInputs } from "./schemas/calls.js";
import type { WrittenStep } from "./schemas/contract.js";

export type BoundKey = { channel: InputChannel; key: string; binding: Binding };

export function toBindings({ body, ...written }: InputBinding): Bindings {
  const channels = body?.kind === "raw" ? { ...written, rawBody: body } : { ...written, body };
  return Object.fromEntries(Object.entries(channels).filter(([, bound]) => bound));
}

export function boundKeys(written: InputBinding): BoundKey[] {
  const { rawBody: _, ...channels } = toBindings(written);
  return Object.entries(channels).flatMap(([channel, bound]) =>
    Object.entries(bound).map(([key, binding]) => ({
      channel: channel as InputChannel,
      key,
      binding,
    })),
  );
}

export function violatesType({ binding }: BoundKey): boolean {
  return "matcher" in binding && binding.matcher === "type-violating";
}

export function stepIdOf(pointer: string): string {
  return parseEvidencePointer(pointer)?.stepId ?? "";
}

/** The steps that must be done before this one. */
export function prerequisitesOf({ after, inputBinding }: WrittenStep): string[] {
  const captured = boundKeys(inputBinding).flatMap(({ binding }) =>
    "captured" in binding ? [stepIdOf(binding.captured)] : [],
  );
  return after ? [after, ...captured] : captured;
}

export function toCall(operation: Operation, { stdin, body, ...plain }: LegInputs): TargetCall {
  const { interfaceId, operationId, address } = operation;
  const given = Object.entries(plain).filter(([, values]) => Object.keys(values).length > 0);
  const inputs = createCallInputs({ ...Object.fromEntries(given), ...bodyInputs(body) });
  const call = { interfaceId, operationId, address, inputs };
  if (!stdin || stdin.kind === "absent") return call;
  const [onlyKey = "text"] = operation.requestShape.stdin?.requiredKeys ?? [];
  inputs.stdin = isJsonObject(stdin.value) ? stdin.value : { [onlyKey]: stdin.value };
  return { ...call, stdinText: stdin.kind === "text" ? stdin.value : JSON.stringify(stdin.value) };
}

function bodyInputs(body: LegInputs["body"]): Partial<CallInputs> {
  if (!body || body.kind === "absent") return {};
  if (body.kind === "raw") return { body, bodyEncoding: "raw" };
  if (isJsonObject(body.value)) return { body: body.value };
  const base64 = Buffer.from(JSON.stringify(body.value)).toString("base64");
  return bodyInputs({ kind: "raw", base64, contentType: "application/json" });
}
