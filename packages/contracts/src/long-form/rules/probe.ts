import { type Faults, fault, notAmong, repeated } from "../../faults.js";
import { judgedBy } from "../expectations.js";
import type { Contract } from "../schemas/contract.js";
import { discharged, type Route, type WrittenProbe } from "../schemas/probe.js";

type RouteRule = { rule: string; classes: string[]; source?: string };

/** What each route asks of its probe. A route with a `source` plants defects. */
const ROUTES: Record<Route, RouteRule> = {
  "clean-control": { rule: "clean-control", classes: ["zero-action"] },
  "controlled-mutation": {
    rule: "mutation-route",
    classes: ["defect", "zero-action"],
    source: "controlled-mutation",
  },
  historical: { rule: "historical", classes: ["defect", "zero-action"], source: "natural" },
  gameability: { rule: "gameability", classes: ["gameability"] },
  canary: { rule: "canary", classes: ["canary"] },
};

/** A probe against its own route. */
export function* routeFaults(probe: WrittenProbe, mutationIds: string[]): Faults {
  const { qualification, probeClass, expectedClean, defectSignature } = probe;
  const { route } = qualification;
  const { rule, classes } = ROUTES[route];
  const isClean = route === "clean-control";
  if (probeClass && !classes.includes(probeClass)) {
    yield fault(rule, "probeClass", `must be ${classes.join(" or ")} on the route ${route}`);
  }
  if ((expectedClean ?? isClean) !== isClean) {
    yield fault(rule, "expectedClean", `must be ${isClean} on the route ${route}`);
  }
  if (defectSignature && (isClean || route === "canary")) {
    yield fault(rule, "defectSignature", `must be left out on the route ${route}`);
  }
  yield* defectFaults(probe);
  if (route === "controlled-mutation" && !mutationIds.includes(qualification.mutation)) {
    const message = notAmong(qualification.mutation, "the files in mutations/", mutationIds);
    yield fault("reference", "qualification.mutation", message);
  }
  if (route === "historical" && !qualification.fixCommit === !qualification.deployments) {
    yield fault(rule, "qualification", "needs either fixCommit or deployments");
  }
}

/** A probe against the view of the contract that it is scored in. */
export function* behaviorFaults(probe: WrittenProbe, view: Contract): Faults {
  const { qualification } = probe;
  const known = view.behaviors.map(({ id }) => id);
  for (const id of discharged(probe)) {
    const problem = known.includes(id) && judgeableProblem(probe, id, view);
    if (problem) yield fault(problem.rule, "behaviorId", problem.message);
    if (!known.includes(id)) {
      yield fault("reference", "behaviorId", notAmong(id, "the behaviors", known));
    }
  }
  const oracles = view.behaviors.find(({ id }) => id === probe.behaviorId)?.oracles ?? [];
  if (isPlanted(probe) && oracles.length > 0 && !probe.defectSignature) {
    const message = "is required: it tells a finding of this defect from any other";
    yield fault(ROUTES[qualification.route].rule, "defectSignature", message);
  }
  if (qualification.route !== "gameability") return;
  const others = view.oracles.map(({ id }) => id).filter((id) => !oracles.includes(id));
  if (!others.includes(qualification.naiveOracle)) {
    const message = notAmong(qualification.naiveOracle, "the oracles of other behaviors", others);
    yield fault("gameability", "qualification.naiveOracle", message);
  }
}

export function isPlanted({ qualification: { route } }: WrittenProbe): boolean {
  return route !== "clean-control" && route !== "canary";
}

function judgeableProblem(
  probe: WrittenProbe,
  behaviorId: string,
  view: Contract,
): { rule: string; message: string } | false {
  const oracles = view.behaviors.find(({ id }) => id === behaviorId)?.oracles.length ?? 0;
  const criteria = judgedBy(view).expectations.filter(({ kind }) => kind === "criterion");
  const hasOwn = criteria.some(({ behaviorIds }) => behaviorIds.includes(behaviorId));
  if (isPlanted(probe)) {
    const message = `${behaviorId} has ${oracles} oracles; it needs exactly one, or else a criterion with this behaviorId`;
    return oracles !== 1 && !(oracles === 0 && hasOwn) && { rule: "oracle-count", message };
  }
  const isJudged = oracles > 0 || hasOwn || criteria.some((one) => one.behaviorIds.length === 0);
  const message = `${behaviorId} has no oracle or criterion, so nothing could fail this probe`;
  return !isJudged && { rule: "clean-control", message };
}

function* defectFaults({ defects, qualification: { route } }: WrittenProbe): Faults {
  const { rule, source } = ROUTES[route];
  if (route !== "canary" && defects.length > 0 !== Boolean(source)) {
    yield fault(rule, "defects", `must ${source ? "not " : ""}be empty on the route ${route}`);
  }
  for (const [index, defect] of defects.entries()) {
    if (!source || (defect.source ?? source) === source) continue;
    yield fault(rule, `defects[${index}].source`, `must be ${source} on the route ${route}`);
  }
  for (const id of repeated(defects.flatMap(({ defectId }) => defectId ?? []))) {
    yield fault("duplicate-id", "defects", `${id} is used twice`);
  }
}
