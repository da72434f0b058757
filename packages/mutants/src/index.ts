export type { Span } from "./blocks.js";
export { diffOf, formatDefects } from "./describe.js";
export { rankerOf } from "./likely-killers.js";
export { generateMutants, Mutant } from "./mutants.js";
