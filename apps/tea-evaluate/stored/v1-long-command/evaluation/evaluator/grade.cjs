#!/usr/bin/env node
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
const { observations } = JSON.parse(require("node:fs").readFileSync(0));
console.log(JSON.stringify({ rows: rowsFor(observations) }));
