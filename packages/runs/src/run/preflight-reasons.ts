import type { PreflightResult, PreflightVerdict } from "@plumbline/eval-quality";

/** Why checks failed, or what they left undecided, each after its probe or else its kind. */
export function preflightReasons(
  verdict: PreflightVerdict | undefined,
  wanted: PreflightResult["outcome"],
): string[] {
  return (verdict?.checks ?? []).flatMap(({ kind, probeId, outcome, reason }) =>
    outcome === wanted && reason ? `${probeId ?? kind}: ${reason}` : [],
  );
}
