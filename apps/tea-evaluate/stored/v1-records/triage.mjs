// A rule-based stand-in for a ticket router. Its argument is the file of rules.
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";

const ticket = await text(process.stdin);
const rules = readFileSync(process.argv[2], "utf8").matchAll(/^(\w+): (\w+)$/gm);
const [, , priority] = [...rules].find(([, word]) => ticket.includes(word)) ?? [];
console.log(priority ? `priority: ${priority}` : "I am not sure.");
