import { request } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { startWorkbench } from "./start.js";

/**
 * Serves an evaluation in this process until the test ends. Unlike `fetch`, `send` passes on its
 * path and every header as they are given.
 */
export async function serve(evaluation) {
  const server = await startWorkbench(evaluation);
  onTestFinished(server.close);
  const send = (path, { body, ...options } = {}) =>
    new Promise((resolve, reject) => {
      request(server.url, { path, agent: false, ...options }, async (response) =>
        resolve({
          status: response.statusCode,
          headers: response.headers,
          body: await text(response),
        }),
      )
        .on("error", reject)
        .end(body);
    });
  return { ...server, send };
}
