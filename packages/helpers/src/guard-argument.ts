/** What the language, test runners and loggers look for in any object. */
const PROTOCOL_KEY = /^(?:then|toJSON|asymmetricMatch|nodeType|tagName|inspect|[$_@].*)$/;

type ErrorOf = (advice: string) => Error;

const typeError: ErrorOf = (advice) => new TypeError(advice);

/**
 * Makes two slips in a user's function throw: taking its one argument for text, and reading a key
 * that it never has. Both would quietly give a value that lacks every forbidden word.
 * `text` is the key that the function most likely meant.
 */
export function guardArgument<Argument extends { columns: object }>(
  argument: Argument,
  text: "input" | "output",
  errorOf: ErrorOf = typeError,
): Argument {
  const { columns } = argument;
  const notText = `the function gets one object, not text; write ({ ${text} }) => …`;
  const value = (): never => {
    throw errorOf(notText);
  };
  Object.defineProperty(argument, Symbol.toPrimitive, { value });
  return refuseOtherKeys(argument, (key) => {
    if (Object.hasOwn(columns, key))
      return errorOf(`${key} is a column, so read it as columns.${key}`);
    if (key in String.prototype) return errorOf(notText);
    return errorOf(`the function gets one object, which has no ${key}; ${keysOf(argument)}`);
  });
}

/** Makes reading a key that a tool call never has throw, such as a framework's `args`. */
export function guardToolCall<Call extends object>(call: Call): Call {
  for (const key of ["result", "malformed"])
    if (!(key in call)) Object.defineProperty(call, key, { writable: true });
  return refuseOtherKeys(call, (key) => typeError(`a tool call has no ${key}; ${keysOf(call)}`));
}

/** Only the prototype is a proxy, so the object can still be cloned or sent to a worker. */
function refuseOtherKeys<T extends object>(value: T, errorFor: (key: string) => Error): T {
  const get = (prototype: object, key: string | symbol, receiver: unknown): unknown => {
    if (typeof key === "string" && !(key in prototype) && !PROTOCOL_KEY.test(key))
      throw errorFor(key);
    return Reflect.get(prototype, key, receiver);
  };
  return Object.setPrototypeOf(value, new Proxy(Object.prototype, { get }));
}

function keysOf(value: object): string {
  return `its keys are ${Object.getOwnPropertyNames(value).join(", ")}`;
}
