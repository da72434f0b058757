import fc from "fast-check";
import { expect, test } from "vitest";
import { credentialsIn, secretsIn } from "./credentials.js";
import { createRedactor } from "./redactor.js";

const inJson = (text) => JSON.stringify(text).slice(1, -1);
const ascii = (text) =>
  text.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
const SPELLINGS = [
  (text) => text,
  inJson,
  (text) => inJson(inJson(text)),
  (text) => ascii(inJson(text)).replaceAll("/", "\\/"),
  encodeURIComponent,
  (text) => encodeURIComponent(encodeURIComponent(text)),
  (text) => encodeURIComponent(text).replaceAll("%2F", "/"),
  (text) => new URLSearchParams({ "": text }).toString().slice(1),
  (text) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`),
];

test("a secret is removed however JSON, a URL or HTML spells it", () => {
  const unit = fc.constantFrom(..."aZ9-_/+=%&<\"'\\ \né😀");
  fc.assert(
    fc.property(fc.string({ unit, minLength: 4 }), (middle) => {
      const secret = `k3y${middle}end`;
      const { text } = createRedactor([secret]);
      for (const spell of SPELLINGS) expect(text(`(${spell(secret)})`)).toBe("([redacted])");
    }),
    { seed: 1 },
  );
});

test("a secret is removed from base64, wherever in it the secret starts", () => {
  const secret = "tok_4f9a1c77e2b04d5e";
  for (const user of ["", "a:", "bob:"]) {
    const header = Buffer.from(user + secret).toString("base64");
    expect(createRedactor([secret]).text(header)).toMatch(/^.{0,8}\[redacted\].{0,4}$/);
  }
});

test("a secret as long as a key store is removed whole", () => {
  const secret = Array.from({ length: 9_000 }, (_, index) => index.toString(36)).join("x");
  expect(createRedactor([secret]).text(`(${secret})`)).toMatch(/^\((?:\[redacted\])+\)$/);
});

test("data keeps its shape, and is not copied where it holds no secret", () => {
  const { json } = createRedactor(["12345678", "1234567890"]);
  const clean = { list: [1, "two", null] };
  const redacted = json({ clean, 12345678: [1234567890, "pin 12345678"] });
  expect(redacted).toEqual({ clean, "[redacted]": ["[redacted]", "pin [redacted]"] });
  expect(redacted.clean).toBe(clean);
});

test.each([
  ["OPENAI_API_KEY", "made-up-key"],
  ["DB_PASSWORD", "swordfish"],
  ["PGPASSWORD", "swordfish"],
  ["SECRET_KEY_BASE", "a long phrase"],
  ["x-api-key", "0123456789"],
  ["TOKEN_STAGING", "0123456789ab"],
  ["accessToken", "0123456789"],
  ["AWS_SECRET_ACCESS_KEY", "/abc/DEF+123/Ghi456"],
  ["UPSTREAM", "sk-0123456789"],
  ["Authorization", "Bearer 0123456789", "0123456789"],
  ["DATABASE_URL", "postgres://app:p%40ss-w0rd@db/app", "p@ss-w0rd"],
  ["SEARCH", "https://search.test/q?lang=en-gb-oed&api_key=0123456789", "0123456789"],
  ["HOOK", "https://chat.test/hooks/a1b2c3d4e5f6g7h8i9j0k1", "a1b2c3d4e5f6g7h8i9j0k1"],
  ["CONNECTION", "Server=db;Password=0123456789;Encrypt=true", "0123456789"],
  ["ACCOUNT", '{"type": "service_account", "private_key": "0123456789"}', "0123456789"],
])("%s=%s holds a credential", (name, value, secret = value) => {
  expect(credentialsIn(name, value)).toEqual([secret]);
});

test.each([
  ["NODE_ENV", "production"],
  ["BOT_MODEL", "small-model-2024-07-18"],
  ["BASE_URL", "https://api.example.test/v1"],
  ["AUTHOR", "Ada Lovelace"],
  ["KEYBOARD", "international"],
  ["TOKENIZER", "cl100k_base"],
  ["AUTH_MODE", "certificate"],
  ["TOKEN_BUDGET", "10000000"],
  ["AUTH_STRATEGY", "certificate"],
  ["PASS_MESSAGE", "Well done, 10 of 10"],
  ["SORT_KEY", "created_at"],
  ["PWD", "/srv/Shop2"],
  ["GOOGLE_APPLICATION_CREDENTIALS", "/run/account.json"],
  ["GOOGLE_APPLICATION_CREDENTIALS", "service-account.json"],
  ["S3_KEY", "data/faq.json"],
  ["MAX_TOKEN", "10000000"],
  ["POSTGRES_PASSWORD", "postgres"],
  ["OPENAI_API_KEY", "not-needed"],
  ["API_KEY", "your-key-here"],
  ["API_KEY", "short"],
  ["GIT_SHA", "3e49a2e0bc1ec0adba6244a60d48de11644bc727"],
])("%s=%s holds none", (name, value) => {
  expect(secretsIn(name, value)).toEqual([]);
});

test("a value that only looks generated is hidden, though it is no known credential", () => {
  expect(secretsIn("UPSTREAM", "x9Kq2mZt7Lp4")).toEqual(["x9Kq2mZt7Lp4"]);
  expect(credentialsIn("UPSTREAM", "x9Kq2mZt7Lp4")).toEqual([]);
});
