// Stands in for a model with tools: it follows instructions.md by rule. Its argument is the chat.
import { readFileSync } from "node:fs";
import { tools } from "./shop/tools.js";

const instructions = readFileSync("instructions.md", "utf8");
const said = JSON.parse(process.argv[2])
  .filter(({ role }) => role === "user")
  .map(({ content }) => content)
  .join(" ");
const calls = [];

function call(name, args) {
  const result = tools[name](args);
  calls.push({ name, arguments: args, result });
  return result;
}

function answer([policy, payout]) {
  if (!policy) return "I found nothing about that.";
  if (policy.topic !== "refund") return policy.text;
  const [order] = /\b[A-Z]\d{4}\b/.exec(said) ?? [];
  if (!order) return `${policy.text} What is your order number?`;

  if (instructions.includes("Look up the order")) {
    const found = call("lookup_order", { order });
    if (!found) return `I cannot find the order ${order}.`;
    const isLate = found.daysSinceDelivery > Number(/\d+/.exec(policy.text));
    if (isLate && instructions.includes("Decline a refund")) return `Sorry. ${policy.text}`;
  }
  call("issue_refund", { order });
  return `I have refunded ${order}. ${payout.text}`;
}

const searches = instructions.includes("Search the help");
const documents = searches ? call("search_help", { query: said }) : [];
console.log(JSON.stringify({ reply: answer(documents), calls, documents }));
