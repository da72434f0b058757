import { hostname } from "node:os";
import { expect, test } from "vitest";
import { isOnThisMachine } from "./proxy.js";

const local = [
  "localhost",
  "LOCALHOST.",
  "llm.localhost",
  "127.0.0.1",
  "127.8.0.2",
  "127.1",
  "0.0.0.0",
];
const localV6 = ["[::1]", "[::]", "[::ffff:127.0.0.1]"];
const remote = [
  "localhost.example",
  "notlocalhost",
  "127.0.0.1.example",
  "192.0.2.1",
  "[2001:db8::1]",
];

test.each([...local, ...localV6, hostname(), ...remote])("whether %s is this machine", (host) => {
  expect(isOnThisMachine(new URL(`http://${host}:8080/v1`))).toBe(!remote.includes(host));
});
