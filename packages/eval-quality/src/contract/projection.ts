import {
  type Body,
  isJsonObject,
  type Json,
  type Observation,
  type Operation,
  pointerTokens,
  valueAt,
} from "@plumbline/contracts";

const ABSENT: Body = { kind: "absent" };

/** An observation as preflight sees it: its described channel alone, less what may vary. */
export function withoutVolatile(
  observation: Observation,
  operation: Operation | undefined,
): Observation {
  const channel = operation?.describedChannel ?? "response-body";
  const body = (operation?.volatilePointers ?? []).reduce(prune, bodyAt(observation, channel));
  return {
    ...observation,
    responseBody: channel === "response-body" && body.kind !== "absent" ? body.value : null,
    exactResponseBody: undefined,
    stdout: channel === "stdout" ? body : ABSENT,
    stderr: channel === "stderr" ? body : ABSENT,
    artifacts: channel.startsWith("artifact/") ? { [artifactIdOf(channel)]: body } : {},
  };
}

/** What two calls must share to count as the same answer. `only` narrows a JSON body to some values. */
export function stableAnswer(
  observation: Observation,
  operation: Operation | undefined,
  only?: readonly string[],
): Json {
  const { responseStatus: status, exitCode } = observation;
  const body = bodyAt(observation, operation?.describedChannel ?? "response-body");
  if (body.kind === "absent") return { status, exitCode };
  if (body.kind === "text" || !only) return { status, exitCode, body: body.value };
  const found = only.flatMap((pointer) => {
    const value = valueAt(body.value, pointerTokens(pointer));
    return value === undefined ? [] : [[pointer, value] as const];
  });
  return { status, exitCode, body: Object.fromEntries(found) };
}

function bodyAt(observation: Observation, channel: string): Body {
  if (channel === "stdout" || channel === "stderr") return observation[channel];
  if (channel === "response-body") return { kind: "json", value: observation.responseBody };
  return observation.artifacts[artifactIdOf(channel)] ?? ABSENT;
}

function artifactIdOf(channel: string): string {
  return channel.slice("artifact/".length);
}

function prune(body: Body, pointer: string): Body {
  if (pointer === "") return ABSENT;
  if (body.kind !== "json") return body;
  return { kind: "json", value: without(body.value, pointerTokens(pointer)) };
}

/** A token `*` stands for every key or index. */
function without(value: Json, [token, ...rest]: string[]): Json {
  const kept = ([key, member]: [string, Json]): [string, Json][] => {
    if (token !== "*" && token !== key) return [[key, member]];
    return rest.length === 0 ? [] : [[key, without(member, rest)]];
  };
  if (Array.isArray(value)) {
    // A removed item leaves a gap, so that later pointers still name the same items.
    return Object.entries(value).map((entry) => kept(entry)[0]?.[1] ?? null);
  }
  return isJsonObject(value) ? Object.fromEntries(Object.entries(value).flatMap(kept)) : value;
}
