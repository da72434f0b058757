import { listed } from "../../faults.js";
import type { CoverageGap } from "../../model/index.js";
import { worstSeverity } from "../expectations.js";
import { inputShapes, nameOf } from "../operations.js";
import type { Contract } from "../schemas/contract.js";
import {
  checksEachRecord,
  type OperationRule,
  readsBackChanges,
  readsWholeBody,
  reconcilesCollections,
  separatesSuccess,
  triesMalformedInput,
} from "./operation-rules.js";
import { below, covers, type Survey, survey } from "./survey.js";

/** The rules of good coverage that a contract does not meet. */
export function coverageGaps(contract: Contract): CoverageGap[] {
  const surveyed = survey(contract);
  const adviceByRule = {
    "success-indicator-separation": adviceOf(separatesSuccess, surveyed),
    "whole-body": adviceOf(readsWholeBody, surveyed),
    "malformed-input": adviceOf(triesMalformedInput, surveyed),
    "per-record": adviceOf(checksEachRecord, surveyed),
    "sibling-cross-check": siblingAdvice(contract, surveyed),
    "omission-and-completeness": adviceOf(reconcilesCollections, surveyed),
    "state-change-read-back": adviceOf(readsBackChanges, surveyed),
  };
  const severity = worstSeverity(contract.behaviors) ?? "low";
  return Object.entries(adviceByRule)
    .filter(([, advice]) => advice.length > 0)
    .map(([rule, advice]) => ({
      rule,
      severity,
      advice: advice.join(" "),
      ...waiversOf(contract, rule),
    }));
}

function adviceOf(rule: OperationRule, surveyed: Survey): string[] {
  if (surveyed.operations.length === 0) return ["Declare the operations of an interface."];
  return surveyed.operations.flatMap((operation) => {
    const advice = rule(operation, surveyed);
    return advice ? `For ${nameOf(operation)}, ${advice}.` : [];
  });
}

function siblingAdvice({ siblingGroups }: Contract, { operations, readers }: Survey): string[] {
  if (!siblingGroups) return ["List the siblingGroups, or write {} for none."];
  const callsOf = (name: string): string[] =>
    operations.flatMap((one) => (nameOf(one) === name ? one.calls.map(({ root }) => root) : []));
  const inputsOf = (key: string): string[] =>
    operations.flatMap((one) =>
      one.calls.flatMap(({ root }) =>
        inputShapes(one).map(([channel]) => below(`${root}/call-inputs/${channel}`, key)),
      ),
    );
  const advise = (group: string[], pointersTo: (member: string) => string[]): string[] => {
    const met = readers.some((reader) => {
      const read = group.filter((member) => pointersTo(member).some((at) => covers(reader, at)));
      return new Set(read).size > 1;
    });
    return met ? [] : [`Have one oracle read two of ${listed(group)}.`];
  };
  return [
    ...siblingGroups.operations.flatMap((group) => advise(group.map(nameOf), callsOf)),
    ...siblingGroups.parameters.flatMap((group) => advise(group, inputsOf)),
  ];
}

function waiversOf({ waivers }: Contract, rule: string): Partial<CoverageGap> {
  const [waiver, ...laterWaivers] = waivers
    .filter((one) => one.rule === rule)
    .flatMap(({ id, expiresAt }) => (expiresAt ? { id, expiresAt } : []));
  return { waiver, ...(laterWaivers.length > 0 && { laterWaivers }) };
}
