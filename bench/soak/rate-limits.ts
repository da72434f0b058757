import { isDeepStrictEqual } from "node:util";
import {
  fixedWindow,
  type Limit,
  leastMs,
  tokenBucket,
} from "../../packages/judge-client/src/traffic/limits.fixtures.js";
import { show } from "../support/figures.js";
import { type MockJudge, send, startMockJudge } from "../support/mock-judge.js";
import { measure } from "../support/programs.js";
import type { Job } from "./jobs.js";

const LATENCY_MS = 100;
const CONCURRENCY = 4;
/** A job needs up to this many "minutes" of tokens, each shortened to `MINUTE_MS`. */
const MINUTES = 10;
const MINUTE_MS = 3000;

const LIMITS: Record<string, (tokensAMinute: number) => Limit> = {
  "token bucket": (tokens) => tokenBucket((tokens * 1000) / MINUTE_MS, tokens),
  "fixed window": (tokens) => fixedWindow(tokens, MINUTE_MS),
};

/** Limits the judge from its next request on, and notes the tokens of each that it accepts. */
function ration(judge: MockJudge, limit: Limit): { accepted: number[]; refused: number } {
  const traffic = { accepted: [] as number[], refused: 0 };
  let startedAt: number | undefined;
  judge.reply = ({ question, answer, response }) => {
    startedAt ??= performance.now();
    const tokens = Math.ceil(question.length / 4);
    const waitMs = Math.ceil(limit(tokens, performance.now() - startedAt));
    if (waitMs > 0) {
      traffic.refused += 1;
      response.writeHead(429, { "retry-after-ms": waitMs });
      response.end('{"error":{"type":"tokens","code":"rate_limit_exceeded"}}');
    } else {
      traffic.accepted.push(tokens);
      setTimeout(() => send(response, { content: answer }), LATENCY_MS);
    }
  };
  return traffic;
}

/** Compares a program's whole time with that of a client that knows the limit and never starts up. */
export async function underRateLimits(
  name: string,
  newJob: (baseUrl: string) => Promise<Job>,
): Promise<void> {
  const judge = await startMockJudge();
  const { accepted: sizes } = ration(judge, () => 0);
  const unlimited = await newJob(judge.baseUrl);
  await measure(...unlimited.command());
  const expected = await unlimited.result();
  const total = sizes.reduce((sum, size) => sum + size, 0);
  const tokensAMinute = Math.ceil(Math.max(total / MINUTES, 1.25 * Math.max(...sizes)));

  for (const [kind, newLimit] of Object.entries(LIMITS)) {
    const job = await newJob(judge.baseUrl);
    const traffic = ration(judge, newLimit(tokensAMinute));
    const { seconds } = await measure(...job.command());
    const { accepted, refused } = traffic;
    const allowed = leastMs(newLimit(tokensAMinute), accepted, CONCURRENCY, LATENCY_MS) / 1000;
    console.log(`${name} under a ${kind}: ${accepted.length} answers, ${refused} refusals`);
    show("  time / what the limit allows", seconds / allowed, 1.15, `${seconds.toFixed(1)} s`);
    show(
      "  results unlike an unlimited run's",
      Number(!isDeepStrictEqual(await job.result(), expected)),
      0,
    );
  }
}
