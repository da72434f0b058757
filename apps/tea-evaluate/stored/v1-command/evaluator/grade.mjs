#!/usr/bin/env node
import { json } from "node:stream/consumers";

const [{ observationId, output }] = (await json(process.stdin)).observations;
const score = Number(output.endsWith("."));
const row = { key: "stop", outcome: "score", score, observationIds: [observationId] };
console.log(JSON.stringify({ rows: [row] }));
