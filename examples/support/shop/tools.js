import { readFileSync } from "node:fs";

const articles = JSON.parse(readFileSync(new URL("articles.json", import.meta.url), "utf8"));
const orders = { A1234: { daysSinceDelivery: 12 }, B5678: { daysSinceDelivery: 45 } };

export const tools = {
  search_help: ({ query }) => articles.filter(({ topic }) => query.toLowerCase().includes(topic)),
  lookup_order: ({ order }) => orders[order] ?? null,
  issue_refund: ({ order }) => ({ refunded: order }),
};
