#!/usr/bin/env node
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

if (process.argv.includes("--version")) {
  console.log('{"agentVersion":"1.0.0"}');
  process.exit();
}
const prompt = readFileSync(0, "utf8");
const data = JSON.parse(prompt.split("Sealed brief and keys to judge (JSON):\n")[1]);
const [tag] = /<judge-answer nonce="\w+">/.exec(prompt);
const answer = (rows) => console.log(tag + JSON.stringify({ rows }) + "</judge-answer>");

let relay, replies;
async function request(method, params) {
  relay.stdin.write(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }) + "\n");
  return JSON.parse((await replies.next()).value).result;
}
async function call(name, input) {
  if (!relay) {
    const { command, args, env } = JSON.parse(readFileSync(process.argv.at(-1))).mcpServers["tea-evaluate"];
    relay = spawn(command, args, { env });
    replies = createInterface(relay.stdout)[Symbol.asyncIterator]();
    const clientInfo = { name: "stand-in", version: "1.0.0" };
    await request("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
  }
  return JSON.parse((await request("tools/call", { name, arguments: input })).content[0].text);
}

const levelOf = (message) => Number(message.match(/\$\d+|free/g)?.length === 1);
function rowsFor([quote, malformed]) {
  const { fee, message } = quote.stdout.value;
  const observationIds = [quote.observationId];
  const cost = { key: "cost", outcome: "score", score: levelOf(message), observationIds };
  if (!malformed) return [cost];
  const failure = { outcome: "fail", quote: `"fee":${fee}`, quoteChannel: "stdout", confidence: 1, comment: "Charged." };
  return [
    cost,
    { key: "free", observationIds, ...(fee === 0 ? { outcome: "pass" } : failure) },
    { key: "refuses", outcome: "pass", observationIds: [malformed.observationId] },
  ];
}
const quote = (total) => call("shop", { arguments: ["quote"], stdin: JSON.stringify({ total }) });
answer(rowsFor(data.observation ? [data.observation] : [await quote(50), await quote("x")]));
relay?.stdin.end();
