import type {
  Address,
  ArmSource,
  CommandTarget,
  HttpTarget,
  Origin,
  Target,
} from "@plumbline/contracts";
import { endpointOf } from "@plumbline/sandbox";
import { Denial, type DeniedPart } from "./errors.js";

/** A target together with an address of its own kind. */
export type Route = {
  [Kind in Target["kind"]]: Extract<Address, { kind: Kind }> & {
    target: Extract<Target, { kind: Kind }>;
  };
}[Target["kind"]];

/** The target that a call goes to. Throws a `Denial` for whatever the evaluation does not list. */
export function authorize(
  targets: readonly Target[],
  call: { interfaceId: string; address: Address; environmentKeys: string[] },
): Route {
  const { interfaceId, address } = call;
  const entries = targets.filter(
    (target) => target.interfaceId === interfaceId && target.kind === address.kind,
  );
  const [target] = entries;
  if (target?.kind === "cli" && address.kind === "cli") {
    const commands = entries.filter((entry) => entry.kind === "cli");
    return { ...address, target: authorizeCommand(commands, address, call.environmentKeys) };
  }
  if (target?.kind === "mcp" && address.kind === "mcp") {
    demand("tool", address.toolName, target.tools);
    return { ...address, target };
  }
  if (target?.kind === "api" && address.kind === "api") {
    demand("method", address.method, target.methods);
    if (!address.pathTemplate.startsWith("/"))
      throw new Denial("unparseable", `the path ${address.pathTemplate} must start with /`);
    return { ...address, target };
  }
  if (target?.kind === "prompt" && address.kind === "prompt") return { ...address, target };
  if (target?.kind === "function" && address.kind === "function") return { ...address, target };
  throw new Denial("interface", `no ${address.kind} target is registered for ${interfaceId}`);
}

/** Throws a `Denial` unless `url` lies at `origin`. */
export function authorizeUrl(url: URL, origin: Origin): void {
  const { host, port } = endpointOf(url);
  demand("scheme", url.protocol.slice(0, -1), [origin.scheme]);
  demand("host", host, [origin.host]);
  demand("port", String(port), [String(endpointOf(urlOf(origin)).port)]);
}

export type Deployment = Extract<ArmSource, { kind: "deployment" }>;

/** The listed origin at which a deployment serves a target's interface. */
export function originOf({ origins }: Deployment, target: HttpTarget): Origin {
  const wanted = origins[target.interfaceId] ?? "";
  const listed = target.server ? target.deployments : [...target.deployments, target.origin];
  const origin = listed.find((one) => urlOf(one).origin === URL.parse(wanted)?.origin);
  if (origin) return origin;
  throw new Denial("host", `${wanted} is not among the deployments of ${target.interfaceId}`);
}

export function urlOf({ scheme, host, port }: Origin): URL {
  return new URL(`${scheme}://${host.includes(":") ? `[${host}]` : host}:${port ?? ""}`);
}

export function demand(part: DeniedPart, wanted: string, listed: readonly string[]): void {
  if (!listed.includes(wanted)) throw unlisted(part, wanted, listed);
}

function authorizeCommand(
  commands: CommandTarget[],
  { executable, subcommandPath }: Extract<Address, { kind: "cli" }>,
  environmentKeys: string[],
): CommandTarget {
  const target = commands.find((command) => command.executable === executable);
  if (!target)
    throw unlisted(
      "executable",
      executable,
      commands.map((command) => command.executable),
    );
  const asText = (path: string[]): string => JSON.stringify(path);
  demand("subcommand", asText(subcommandPath), target.subcommandPaths.map(asText));
  for (const key of environmentKeys) demand("environment-key", key, target.program.environmentKeys);
  return target;
}

function unlisted(part: DeniedPart, wanted: string, listed: readonly string[]): Denial {
  return new Denial(
    part,
    `${wanted} is not listed for this target (listed: ${listed.join(", ") || "none"})`,
  );
}
