/**
 * Makes two slips in a user's function throw: taking its one argument for text, and reading a
 * column from the top of it. Both would quietly give a value that lacks every forbidden word.
 * `text` is the key that the function most likely meant.
 */
export function guardArgument<Argument extends { columns: object }>(
  argument: Argument,
  text: "input" | "output",
  errorOf: (advice: string) => Error = (advice) => new TypeError(advice),
): Argument {
  const refusing = (advice: string) => (): never => {
    throw errorOf(advice);
  };
  for (const name of Object.keys(argument.columns).filter((key) => !(key in argument))) {
    const get = refusing(`${name} is a column, so read it as columns.${name}`);
    Object.defineProperty(argument, name, { get });
  }
  const value = refusing(`the function gets one object, not text; write ({ ${text} }) => …`);
  return Object.defineProperty(argument, Symbol.toPrimitive, { value });
}
