/** A file's text. Vitest knows the suffix, and `tsup.base.ts` teaches it to the bundler. */
declare module "*?raw" {
  const text: string;
  export default text;
}
