import type { Case, IsolationManifest, SealedRunRecord } from "@plumbline/contracts";
import { MANIFEST_FILE } from "./layout.js";

/** A probe's records, with the harness's account of what its evaluator could reach. */
export type RecordSet = {
  probeId: string;
  contractDigest: string;
  manifest: IsolationManifest | undefined;
  records: SealedRunRecord[];
};

type SealedFinding = SealedRunRecord["findings"][number];

const BOUND_FIELDS = ["runId", "contractDigest", "evaluatorConfigurationDigest"] as const;

/** What makes a well-formed record untrustworthy. The scorer checks its citations and quotes. */
export function trustFaults(record: SealedRunRecord, set: RecordSet, theCase: Case): string[] {
  const { manifest, contractDigest, records } = set;
  const distinct = (values: string[]): boolean => new Set(values).size === values.length;
  const faults = [
    record.contractDigest !== contractDigest &&
      `the record was made for another contract; contractDigest must be ${contractDigest}`,
    record.mode !== records[0]?.mode && "the probe's records differ in their mode",
    !distinct(record.findings.map(({ findingId }) => findingId)) && "two findings share an ID",
    !distinct(record.judgeResults.map((one) => `${one.rubricId}/${one.criterionId}`)) &&
      "a criterion is scored twice",
    ...record.oracleDispositions.map(
      ({ oracleId, disposition }) =>
        disposition === "violated" &&
        !hasOracle(theCase, oracleId) &&
        `${oracleId} is called violated, but is no oracle`,
    ),
    ...record.findings.flatMap((finding) => findingFaults(finding, record, set, theCase)),
    ...(manifest ? isolationFaults(manifest, record) : [`there is no ${MANIFEST_FILE}`]),
  ];
  return faults.filter((fault) => fault !== false);
}

export function ungrantedPaths({ observedMounts, allowedMounts }: IsolationManifest): string[] {
  return observedMounts.filter((path) => !allowedMounts.includes(path));
}

function findingFaults(
  { findingId, findingType, probeId, oracleId, observationIds }: SealedFinding,
  { observations }: SealedRunRecord,
  set: RecordSet,
  theCase: Case,
): (string | false)[] {
  if (findingType !== "defect") {
    const isKnown = (id: string): boolean => observations.some((one) => one.observationId === id);
    return [
      !observationIds.every(isKnown) &&
        `${findingId} cites an observation that the trial does not have`,
    ];
  }
  return [
    probeId !== set.probeId && `${findingId} is filed for another probe, ${probeId}`,
    oracleId !== null &&
      !hasOracle(theCase, oracleId) &&
      `${findingId} names ${oracleId}, which is no oracle`,
  ];
}

function hasOracle({ expectations }: Case, oracleId: string): boolean {
  return expectations.some(({ id, kind }) => kind === "check" && id === oracleId);
}

function isolationFaults(manifest: IsolationManifest, record: SealedRunRecord): string[] {
  const outside = (what: string, observed: string[], allowed: string[]): string[] =>
    observed
      .filter((one) => !allowed.includes(one))
      .map((one) => `${what} outside allowlist: ${one}`);
  return [
    ...(manifest.violation === null
      ? []
      : [`the harness reports a violation: ${manifest.violation}`]),
    ...outside("mount", manifest.observedMounts, manifest.allowedMounts),
    ...outside("network target", manifest.observedNetworkTargets, manifest.networkAllowlist),
    ...outside("tool", manifest.observedToolCalls, manifest.toolAllowlist),
    ...Object.entries(manifest.forbiddenInputAccounting)
      .filter(([, { withheld }]) => !withheld)
      .map(([input]) => `${input} was not withheld from the evaluator`),
    ...BOUND_FIELDS.filter((field) => manifest[field] !== record[field]).map(
      (field) => `the record and ${MANIFEST_FILE} differ in their ${field}`,
    ),
  ];
}
