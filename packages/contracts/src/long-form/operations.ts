import type { Address, InputChannel, KeyedShape, Operation } from "../model/index.js";
import type { OperationName } from "./schemas/calls.js";
import type { Contract } from "./schemas/contract.js";
import type { WrittenOperation } from "./schemas/interfaces.js";
import type { DefectSignature } from "./schemas/probe.js";

/** An operation in one shape whatever its kind, with all that the contract says of it. */
export type Declared = Operation & {
  place: string;
  artifacts: string[];
  response: WrittenOperation["responseDescriptor"];
  witness: WrittenOperation["sensitivityWitness"];
};

export function operationsOf({ permittedInterfaces }: Contract): Declared[] {
  return permittedInterfaces.flatMap(({ logicalId, operations }, outer) =>
    operations.map((written, inner) => ({
      interfaceId: logicalId,
      operationId: written.operationId,
      address: addressOf(written),
      changesState: written.stateChangeMarker,
      requestShape: written.requestShape,
      describedChannel: describedChannel(written),
      collections: written.responseDescriptor.collectionLocations?.map((at) => at.pointer) ?? [],
      volatilePointers: written.volatilePointers,
      stateResetPointers: written.stateResetPointers,
      place: `permittedInterfaces[${outer}].operations[${inner}]`,
      artifacts: "artifacts" in written ? written.artifacts : [],
      response: written.responseDescriptor,
      witness: written.sensitivityWitness,
    })),
  );
}

export function addressOf(written: WrittenOperation | DefectSignature): Address {
  if ("invocation" in written) return { kind: "cli", ...written.invocation };
  if ("toolName" in written) return { kind: "mcp", toolName: written.toolName };
  return { kind: "api", method: written.method, pathTemplate: written.pathTemplate };
}

function describedChannel(written: WrittenOperation): string {
  if (!("invocation" in written)) return "response-body";
  const described = written.descriptorChannel;
  return described.kind === "stream" ? described.channel : `artifact/${described.artifactId}`;
}

/** Equal for two addresses that the same call would reach. */
export function identityOf(address: Address): string {
  switch (address.kind) {
    case "cli":
      return ["command", address.executable, ...address.subcommandPath].join(" ");
    case "api":
      return `${address.method} ${address.pathTemplate.replace(/\{[^}]*\}/g, "{}")}`;
    case "mcp":
      return `tool ${address.toolName}`;
    default:
      return address.kind;
  }
}

export function nameOf({ interfaceId, operationId }: OperationName): string {
  return `${interfaceId}/${operationId}`;
}

export function findOperation(
  operations: Declared[],
  name: OperationName | undefined,
): Declared | undefined {
  return name && operations.find((operation) => nameOf(operation) === nameOf(name));
}

/** The operation in which a signature says that its defect shows. */
export function homeOf(signature: DefectSignature, operations: Declared[]): Declared | undefined {
  const identity = identityOf(addressOf(signature));
  return operations.find(({ address }) => identityOf(address) === identity);
}

export function declaredKeys(shape: KeyedShape | undefined): string[] {
  return shape ? [...shape.requiredKeys, ...shape.permittedKeys] : [];
}

export function inputShapes({ requestShape }: Operation): [InputChannel, KeyedShape][] {
  return Object.entries(requestShape) as [InputChannel, KeyedShape][];
}

export function requiresInput(operation: Operation): boolean {
  return inputShapes(operation).some(([, shape]) => shape.requiredKeys.length > 0);
}
