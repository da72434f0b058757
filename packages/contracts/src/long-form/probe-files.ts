import type { Written } from "./read.js";

/** The files that make up the chosen probes: their own, their mutations and their lazy answers. */
export function filesOfProbes(
  { probes, mutations }: Written,
  isChosen: (probeId: string) => boolean,
): string[] {
  return probes.items
    .filter(({ id }) => isChosen(id))
    .flatMap(({ id, file, qualification }) => [
      file,
      `corpus/gameability/${id}.json`,
      ...mutations.items.flatMap((one) =>
        "mutation" in qualification && one.id === qualification.mutation ? one.file : [],
      ),
    ]);
}
