import { type Faults, fault, notAmong, own } from "../../faults.js";
import {
  type Address,
  type Channel,
  type Check,
  type KeyedShape,
  parseEvidencePointer,
  type ReferenceSet,
} from "../../model/index.js";
import { checkFaults } from "../../schemas/check-rules.js";
import { nodesOf, operandsOf, pointerOf } from "../../schemas/check-tree.js";
import { type Declared, declaredKeys } from "../operations.js";

export const UNREACHABLE = "unreachable-check-evidence";

/** The calls that a pointer may name. One whose operation is unknown is reported elsewhere. */
export type Scope = Map<string, Declared | undefined>;

export const CHANNELS: Record<Address["kind"], Channel[]> = {
  cli: ["stdout", "stderr", "exit-code", "artifact", "call-inputs"],
  api: ["response-body", "response-headers", "response-status", "call-inputs"],
  mcp: ["response-body", "response-status", "exit-code", "call-inputs"],
  prompt: [],
  function: [],
};

/** All that can be wrong with a check over the calls in `scope`. */
export function* expressionFaults(
  check: Check,
  place: string,
  scope: Scope,
  sets: Record<string, ReferenceSet> | null | undefined,
): Faults {
  yield* checkFaults(check, place, sets ?? {});
  for (const { node, place: at } of nodesOf(check, place)) {
    for (const pointer of operandsOf(node).map(pointerOf)) {
      if (pointer?.startsWith("/")) yield* pointerFaults(pointer, at, scope);
    }
    const type = "collection" in node && declaredTypeAt(node.collection.pointer, scope);
    if (type && type !== "array") {
      yield fault("quantifier-over-non-collection", at, `needs an array, but reads a ${type}`);
    }
  }
}

export function* pointerFaults(
  pointer: string,
  place: string,
  scope: Scope,
  rule: string = UNREACHABLE,
): Faults {
  const { stepId = "", channel, tokens = [] } = parseEvidencePointer(pointer) ?? {};
  if (!scope.has(stepId)) yield fault(rule, place, notAmong(stepId, "the calls", scope.keys()));
  const operation = scope.get(stepId);
  if (!operation || !channel) return;
  const [artifactId = ""] = tokens;
  if (channel === "artifact" && !operation.artifacts.includes(artifactId)) {
    const message = notAmong(artifactId, "the operation's artifacts", operation.artifacts);
    yield fault("unresolved-artifact-reference", place, message);
    return;
  }
  const problem = channelProblem(operation, channel, tokens);
  if (problem) yield fault(rule, place, `${pointer} can never be read: ${problem}`);
}

/** The tokens below the described channel, or `undefined` where the pointer reads another. */
export function describedTail(pointer: string, operation: Declared): string[] | undefined {
  const parsed = parseEvidencePointer(pointer);
  return parsed && tailOf(operation, parsed.channel, parsed.tokens);
}

/** The declared type of the top-level response key that a pointer names. */
export function declaredTypeAt(pointer: string, scope: Scope): string | undefined {
  const operation = scope.get(parseEvidencePointer(pointer)?.stepId ?? "");
  const [key, ...deeper] = (operation && describedTail(pointer, operation)) ?? [];
  if (key === undefined || deeper.length > 0) return undefined;
  return own(operation?.response.types, key) ?? undefined;
}

export function responseProblem({ response }: Declared, tail: string[]): string | undefined {
  const size = response.collectionLocations?.find((at) => at.pointer === "")?.expectedCardinality;
  const length = size && ("count" in size ? size.count : size.max);
  const isElement = /^(?:0|[1-9]\d*)$/.test(tail[0] ?? "") && Number(tail[0]) < (length ?? 0);
  return isElement ? undefined : keyProblem(response, tail, "the keys of responseDescriptor");
}

export function isScalar(type: string | null | undefined): boolean {
  return Boolean(type) && type !== "object" && type !== "array";
}

function tailOf(operation: Declared, channel: Channel, tokens: string[]): string[] | undefined {
  if (operation.describedChannel === channel) return tokens;
  return operation.describedChannel === `${channel}/${tokens[0]}` ? tokens.slice(1) : undefined;
}

function channelProblem(
  operation: Declared,
  channel: Channel,
  tokens: string[],
): string | undefined {
  const { address, requestShape, describedChannel } = operation;
  const channels = CHANNELS[address.kind];
  if (!channels.includes(channel)) return notAmong(channel, `${address.kind} channels`, channels);
  const tail = tailOf(operation, channel, tokens);
  if (tail) return responseProblem(operation, tail);
  if (channel === "call-inputs") {
    const [name = "", ...keys] = tokens;
    const shape = own<KeyedShape>(requestShape, name);
    if (!shape) return notAmong(name, "the input channels", Object.keys(requestShape));
    return keyProblem(shape, keys, `the keys of requestShape.${name}`);
  }
  const descends = tokens.length > (channel === "artifact" ? 1 : 0);
  if (!descends || channel === "response-headers") return undefined;
  return `only the described channel, ${describedChannel}, has keys`;
}

function keyProblem(shape: KeyedShape, tail: string[], what: string): string | undefined {
  const [key, ...deeper] = tail;
  if (key === undefined) return undefined;
  if (!declaredKeys(shape).includes(key)) return notAmong(key, what, declaredKeys(shape));
  const type = own(shape.types, key);
  return deeper.length > 0 && isScalar(type)
    ? `"${key}" is a ${type}, with nothing inside`
    : undefined;
}
