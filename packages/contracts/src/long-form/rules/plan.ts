import { type Faults, fault, listed, notAmong, own, repeated } from "../../faults.js";
import type { InputChannel } from "../../model/index.js";
import { type BoundKey, boundKeys, prerequisitesOf, stepIdOf, violatesType } from "../calls.js";
import { type Declared, declaredKeys, findOperation, nameOf } from "../operations.js";
import type { InputBinding, OperationName } from "../schemas/calls.js";
import type { Contract, WrittenStep } from "../schemas/contract.js";
import {
  declaredTypeAt,
  describedTail,
  isScalar,
  pointerFaults,
  type Scope,
  UNREACHABLE,
} from "./evidence.js";

export const UNDECLARED = "undeclared-mandatory-input";

export function* planFaults(contract: Contract, operations: Declared[], scope: Scope): Faults {
  const steps = contract.interactionPlan;
  for (const id of repeated(steps.map(({ stepId }) => stepId))) {
    yield fault("duplicate-step-identifier", "interactionPlan", `two steps are named ${id}`);
  }
  for (const [index, step] of steps.entries()) {
    const place = `interactionPlan[${index}]`;
    if (step.after && !scope.has(step.after)) {
      const message = notAmong(step.after, "the steps", scope.keys());
      yield fault("unresolved-step-reference", `${place}.after`, message);
    }
    const operation = findOperation(operations, step);
    if (!operation) yield* unknownOperation(step, place, operations);
    else yield* stepFaults(step, `${place}.inputBinding`, operation, scope);
  }
  yield* cycleFaults(steps);
}

export function* unknownOperation(name: OperationName, place: string, known: Declared[]): Faults {
  yield fault(UNREACHABLE, place, notAmong(nameOf(name), "the operations", known.map(nameOf)));
}

export function* undeclaredKey(
  operation: Declared,
  { channel, key }: { channel: InputChannel; key: string },
  place: string,
): Faults {
  const declared = declaredKeys(operation.requestShape[channel]);
  if (declared.includes(key)) return;
  const message = notAmong(key, `the keys of requestShape.${channel}`, declared);
  yield fault(UNDECLARED, `${place}.${channel}`, message);
}

export function* rawBodyFaults(operation: Declared, headers: string[], place: string): Faults {
  if (operation.address.kind !== "api") {
    yield fault(UNDECLARED, `${place}.body`, "only an HTTP operation takes a body");
  } else if (headers.some((name) => name.toLowerCase() === "content-type")) {
    yield fault(UNDECLARED, `${place}.header`, "a raw body brings its own Content-Type");
  }
}

/** The rules that a step's bindings share with a signature's selector. */
export function* bindingFaults(written: InputBinding, place: string, operation: Declared): Faults {
  for (const bound of boundKeys(written)) {
    yield* undeclaredKey(operation, bound, place);
    if (violatesType(bound) && !typeOf(operation, bound)) {
      const message = `type-violating needs a type for "${bound.key}" in requestShape`;
      yield fault(UNDECLARED, `${place}.${bound.channel}`, message);
    }
  }
  if (written.body?.kind === "raw") {
    yield* rawBodyFaults(operation, Object.keys(written.header ?? {}), place);
  }
}

function* stepFaults(step: WrittenStep, place: string, operation: Declared, scope: Scope): Faults {
  yield* bindingFaults(step.inputBinding, place, operation);
  for (const bound of boundKeys(step.inputBinding)) {
    if (!("captured" in bound.binding)) continue;
    const at = `${place}.${bound.channel}.${bound.key}`;
    const unreachable = [...pointerFaults(bound.binding.captured, at, scope)];
    yield* unreachable.length > 0
      ? unreachable
      : captureFaults(bound.binding.captured, typeOf(operation, bound), at, scope);
  }
}

function* captureFaults(
  pointer: string,
  wanted: string | undefined,
  place: string,
  scope: Scope,
): Faults {
  const source = scope.get(stepIdOf(pointer));
  if (!source || !describedTail(pointer, source)) return;
  const type = declaredTypeAt(pointer, scope);
  if (isScalar(type) && type === wanted) return;
  const message =
    "must capture one top-level key, declared with the same scalar type as this input";
  yield fault(UNREACHABLE, place, message);
}

function typeOf({ requestShape }: Declared, { channel, key }: BoundKey): string | undefined {
  return own(requestShape[channel]?.types, key) ?? undefined;
}

function* cycleFaults(steps: WrittenStep[]): Faults {
  const waiting = new Map(steps.map((step) => [step.stepId, step]));
  for (let before = -1; before !== waiting.size; ) {
    before = waiting.size;
    for (const [id, step] of waiting) {
      if (!prerequisitesOf(step).some((other) => waiting.has(other))) waiting.delete(id);
    }
  }
  if (waiting.size === 0) return;
  const byAfterAlone = [...waiting.values()].every(({ after }) => after && waiting.has(after));
  const message = `these steps wait on one another and can never run: ${listed(waiting.keys())}`;
  yield fault(
    byAfterAlone ? "nested-temporal-clause" : "binding-cycle",
    "interactionPlan",
    message,
  );
}
