import { canonicalJson } from "../../digest.js";
import { type Faults, fault, listed, notAmong, repeated } from "../../faults.js";
import {
  type Check,
  type InputChannel,
  parseEvidencePointer,
  pointersOf,
  pointerTokens,
} from "../../model/index.js";
import { stepIdOf, toCall } from "../calls.js";
import {
  type Declared,
  declaredKeys,
  findOperation,
  identityOf,
  inputShapes,
  nameOf,
} from "../operations.js";
import type { LegInputs } from "../schemas/calls.js";
import type { Contract } from "../schemas/contract.js";
import { describedTail, expressionFaults, responseProblem, UNREACHABLE } from "./evidence.js";
import { rawBodyFaults, UNDECLARED, undeclaredKey, unknownOperation } from "./plan.js";

const MALFORMED = "malformed-operator-expression";

export function* interfaceFaults(contract: Contract, operations: Declared[]): Faults {
  const place = "permittedInterfaces";
  const interfaces = contract.permittedInterfaces;
  for (const { logicalId } of interfaces.filter(({ kind }) => kind === "web")) {
    yield fault("web-interface", place, `${logicalId} must be of kind cli, api or mcp, not web`);
  }
  for (const id of repeated(interfaces.map(({ logicalId }) => logicalId))) {
    yield fault("interface-identifier", place, `two interfaces are named ${id}`);
  }
  const identities = operations.flatMap((one) => [nameOf(one), identityOf(one.address)]);
  for (const identity of repeated(identities)) {
    yield fault("duplicate-operation-signature", place, `two operations are ${identity}`);
  }
  for (const operation of operations) {
    yield* descriptorFaults(operation, Object.keys(contract.referenceSets ?? {}));
    yield* witnessFaults(operation, contract);
  }
  yield* resetFaults(contract, operations);
  const legIds = operations.flatMap(({ witness }) => witness?.legs.map(({ legId }) => legId) ?? []);
  if (contract.fixtureReset) legIds.push(contract.fixtureReset.legId);
  const stepIds = new Set(contract.interactionPlan.map(({ stepId }) => stepId));
  for (const id of repeated([...legIds, ...stepIds])) {
    yield fault(MALFORMED, place, `the leg ${id} needs an ID that no other leg or step has`);
  }
}

/** The inputs of a preflight call against what its operation declares. */
export function* legFaults(operation: Declared, written: LegInputs, place: string): Faults {
  const { inputs } = toCall(operation, written);
  const isRaw = inputs.bodyEncoding === "raw";
  if (isRaw) yield* rawBodyFaults(operation, Object.keys(inputs.header ?? {}), place);
  if (written.stdin?.kind === "text" && operation.requestShape.stdin?.requiredKeys.length !== 1) {
    yield fault(UNDECLARED, `${place}.stdin`, "text needs exactly one required stdin key");
    return;
  }
  const channels = new Set([...Object.keys(written), ...Object.keys(operation.requestShape)]);
  if (isRaw) channels.delete("body");
  for (const channel of channels as Set<InputChannel>) {
    const keys = Object.keys(inputs[channel] ?? {});
    for (const key of keys) yield* undeclaredKey(operation, { channel, key }, place);
    const lacking = operation.requestShape[channel]?.requiredKeys.filter((k) => !keys.includes(k));
    if (lacking?.length) yield fault(UNDECLARED, `${place}.${channel}`, `lacks ${listed(lacking)}`);
  }
}

/** A relation reads each of its legs, and only what preflight keeps of them. */
export function* relationFaults(
  relation: Check,
  place: string,
  legs: { ids: string[]; operation: Declared },
  { referenceSets }: Contract,
): Faults {
  const { ids, operation } = legs;
  const scope = new Map(ids.map((id) => [id, operation]));
  yield* expressionFaults(relation, place, scope, referenceSets);
  const pointers = pointersOf(relation);
  const unread = ids.filter((id) => !pointers.map(stepIdOf).includes(id));
  if (unread.length > 0) yield fault(MALFORMED, place, `must also read ${listed(unread)}`);
  for (const pointer of pointers) {
    const tail = describedTail(pointer, operation);
    const isOutput = /^(?:std|artifact)/.test(parseEvidencePointer(pointer)?.channel ?? "");
    if (tail ? isVolatile(operation, tail) : isOutput) {
      const kept = `${operation.describedChannel} without its volatile fields`;
      yield fault(UNREACHABLE, place, `${pointer} can never be read: a leg keeps ${kept}`);
    }
  }
}

function* descriptorFaults(operation: Declared, setIds: string[]): Faults {
  const { place, artifacts, response } = operation;
  const [, artifactId] = operation.describedChannel.split("/");
  if (artifactId && !artifacts.includes(artifactId)) {
    const message = notAmong(artifactId, "the operation's artifacts", artifacts);
    yield fault("unresolved-artifact-reference", `${place}.descriptorChannel`, message);
  }
  for (const { referenceSet } of response.collectionLocations ?? []) {
    if (!referenceSet || setIds.includes(referenceSet)) continue;
    const message = notAmong(referenceSet, "the reference sets", setIds);
    yield fault("unresolved-reference-set", `${place}.responseDescriptor`, message);
  }
  for (const pointer of operation.stateResetPointers ?? []) {
    const tail = pointerTokens(pointer);
    const problem = isVolatile(operation, tail)
      ? "it is volatile"
      : responseProblem(operation, tail);
    if (problem) yield fault(UNREACHABLE, `${place}.stateResetPointers`, `${pointer}: ${problem}`);
  }
}

function* witnessFaults(operation: Declared, contract: Contract): Faults {
  const place = `${operation.place}.sensitivityWitness`;
  if (!operation.witness) {
    if (inputShapes(operation).every(([, shape]) => declaredKeys(shape).length === 0)) return;
    yield fault(UNDECLARED, place, "is required: two calls that show that the inputs are read");
    return;
  }
  const { channel, legs, relation } = operation.witness;
  const legal = witnessChannels(operation);
  const sent = legs.map(({ inputs }) => canonicalJson(toCall(operation, inputs).inputs[channel]));
  if (!legal.includes(channel)) {
    yield fault(
      MALFORMED,
      `${place}.channel`,
      notAmong(channel, "the channels it may vary", legal),
    );
  } else if (sent[0] === sent[1]) {
    yield fault(MALFORMED, `${place}.legs`, `must differ on ${channel}`);
  }
  for (const [index, { inputs }] of legs.entries()) {
    yield* legFaults(operation, inputs, `${place}.legs[${index}].inputs`);
  }
  const ids = legs.map(({ legId }) => legId);
  yield* relationFaults(relation, `${place}.relation`, { ids, operation }, contract);
}

function witnessChannels({ address, changesState, requestShape }: Declared): string[] {
  if (address.kind !== "api") return Object.keys(requestShape);
  return changesState ? ["body"] : ["path", "query"];
}

function* resetFaults({ fixtureReset }: Contract, operations: Declared[]): Faults {
  if (!fixtureReset) return;
  const operation = findOperation(operations, fixtureReset);
  if (!operation) return yield* unknownOperation(fixtureReset, "fixtureReset", operations);
  if (!operation.changesState) {
    yield fault(MALFORMED, "fixtureReset", "must name an operation that changes state");
  }
  yield* legFaults(operation, fixtureReset.inputs, "fixtureReset.inputs");
}

function isVolatile({ volatilePointers }: Declared, tail: string[]): boolean {
  return volatilePointers.some((pointer) =>
    pointerTokens(pointer).every(
      (token, index) => index < tail.length && (token === "*" || token === tail[index]),
    ),
  );
}
