import { digestJson } from "@plumbline/contracts";
import type { Manifest, TestedTarget, TestedTargets } from "./manifest.js";

export type Tested = Pick<
  Manifest,
  "evaluationDigest" | "evaluator" | "provenance" | "target" | "variants"
>;

/** What differs between two runs that should be parts of one. */
export function differences(a: Tested, b: Tested): string[] {
  return [
    a.evaluationDigest !== b.evaluationDigest && "the evaluation",
    JSON.stringify(a.evaluator) !== JSON.stringify(b.evaluator) && "the evaluator or its judge",
    ...targetDifferences(a, b),
  ].filter((difference) => difference !== false);
}

/** What makes two runs' targets differ. A run may record only the files. */
export function targetDifferences(a: TestedTargets, b: TestedTargets): string[] {
  const ofFirst = variantDifferences(a, b);
  const ofOthers = Object.entries(a.variants ?? {}).flatMap(([id, own]) =>
    variantDifferences(own, b.variants?.[id] ?? own)
      .filter((one) => !ofFirst.includes(one))
      .map((one) => `${one} (variant ${id})`),
  );
  return [...ofFirst, ...ofOthers];
}

function variantDifferences(a: TestedTargets, b: TestedTargets): string[] {
  const files = a.provenance?.treeDigest !== b.provenance?.treeDigest;
  return [
    ...(files ? [a.provenance?.code ? "the target or its version" : "the project's files"] : []),
    ...(a.target && b.target ? settingDifferences(a.target, b.target) : []),
  ];
}

function settingDifferences(a: TestedTarget, b: TestedTarget): string[] {
  const names = Object.keys({ ...a.variables, ...b.variables }).filter(
    (name) => a.variables[name] !== b.variables[name],
  );
  const [served, otherServed] = [a.servedModels, b.servedModels];
  const isOtherServed =
    served.length > 0 && otherServed.length > 0 && !served.some((one) => otherServed.includes(one));
  return [
    digestJson(a.models) !== digestJson(b.models)
      ? "the model under test"
      : isOtherServed && `the model served (${served.join(", ")}; ${otherServed.join(", ")})`,
    names.length > 0 && `the variable${names.length > 1 ? "s" : ""} ${names.join(", ")}`,
  ].filter((difference) => difference !== false);
}
