import type { MutationRun } from "@plumbline/runs";

/** A sentence for each reason that `mutate` left cases or expectations out, with `list` for the names. */
export function leftOutNotes(
  { failingCases, flakyCases, leftOutExpectations }: NonNullable<MutationRun["report"]>,
  list: (names: string[]) => string,
): string[] {
  const note = (why: string, caseIds: string[], reason: string): string[] => {
    const expectations = leftOutExpectations
      .filter((one) => one.reason === reason)
      .map(({ caseId, expectationId }) => `${expectationId} of ${caseId}`);
    const names = [...caseIds, ...expectations];
    return names.length > 0 ? [`${why}, and so left out: ${list(names)}`] : [];
  };
  return [
    ...note("Failing without any mutant", failingCases, "failing"),
    ...note("Flaky", flakyCases, "flaky"),
  ];
}
