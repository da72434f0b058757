export { guardArgument, guardToolCall } from "./guard-argument.js";
export { count, countBy, groupBy, mean, sum, sumBy } from "./lists.js";
export { allFinished, mapConcurrently, memoize, withRetries } from "./promises.js";
