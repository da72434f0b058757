import { unescape as decode } from "node:querystring";

/** A shorter value turns up in ordinary text. */
const MIN_LENGTH = 8;

const SECRET_NAME =
  /(?:^|_)(?:PASS|PW|PWD|PAT|PIN|AUTH|AUTHORIZATION|BEARER|JWT|COOKIE|SALT|SIG|SIGNATURE|CREDS?)_?\d*$|(?:KEY|TOKEN)S?_?\d*$|(?:API_?KEY|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL)S?\d*(?:_|$)/;
/** Earlier in a name these may be mere words, as in `TOKEN_BUDGET` and `AUTH_STRATEGY`. */
const SECRET_WORD = /(?:^|_)(?:KEY|TOKEN|PASS|AUTH|JWT|COOKIE)_/;
const MIXED_VALUE = /^(?=.*\d)(?=.*[a-z])\S+$/i;
/** These say something about a secret, or about nothing secret: `TOKEN_FILE`, `SORT_KEY`. */
const SETTING_NAME =
  /(?:^|_)(?:NAME|USER|USERNAME|EMAIL|FILE|PATH|DIR|URL|URI|HOST|ENDPOINT|DOMAIN|MODE|TYPE|METHOD|PROVIDER|HEADER|PREFIX|SCOPES?|MODEL|VERSION|SHA|COMMIT|REVISION|ENV|REGION|LIMIT|TTL|EXPIRY|ALGORITHM)$|(?:PUBLIC|PUBLISHABLE|SORT|PARTITION|PRIMARY|CACHE|PROJECT|ROUTING)_KEY$|^(?:OLD)?PWD$|MAX_\w*TOKENS?$/;
const SECRET_VALUE =
  /^(?:sk[-_]|rk_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|hf_|gsk_|AIza|AKIA|ASIA|eyJ|Bearer |Basic )[\w+/=.-]{8}|-----BEGIN [A-Z ]*PRIVATE KEY/;
/** Ten letters and digits in a row, with some of each, were not written to be read. */
const RANDOM_VALUE = /[a-z\d]{10}/i;
/** What templates, local servers and development databases hold where a secret would be. */
const PLACEHOLDER =
  /^(?:password|postgres|anything|whatever|placeholder|undefined|disabled|required|optional|(?:change|replace)[-_ ]?(?:me|this)|lm-?studio|(?:sk-)?(?:no|not)[-_ ](?:key[-_ ])?(?:needed|required|used|set)|(?:sk-)?x+|your[-_ ].*|<.*>|\$\{.*\})$/i;
const FILE_PATH =
  /^(?:~|\.{0,2})\/[\w./-]*(?:\.\w{2,5}|\/[a-z._-]+)$|^[\w./-]+\.(?:jsonl?|csv|txt|pdf|pem|ya?ml)$/;

/**
 * The secrets in a variable, header or parameter: its value, where the name or the value itself
 * marks a credential, or else the password and keys inside a URL or a connection string.
 *
 * @example
 * credentialsIn("NODE_ENV", "production"); // []
 * credentialsIn("DATABASE_URL", "postgres://app:t0ps3cret@db/app"); // ["t0ps3cret"]
 */
export function credentialsIn(name: string, written: string): string[] {
  const value = written.trim();
  const url = value.includes("://") ? URL.parse(value) : null;
  if (url) return credentialsInUrl(url);
  const key = keyOf(name);
  const saysSo = SECRET_NAME.test(key) || (SECRET_WORD.test(key) && MIXED_VALUE.test(value));
  const isNamedSo = saysSo && !isSetting(name, value);
  const whole =
    isNamedSo || SECRET_VALUE.test(value) ? [value.replace(/^(?:Bearer|Basic) /, "")] : [];
  return [...whole, ...credentialsInParts(value)].filter(canBeSecret);
}

/** Whether a variable holds a credential, and not only a setting. */
export function isCredential(name: string, value: string): boolean {
  return credentialsIn(name, value).length > 0;
}

/** As `credentialsIn`, and a value that looks generated, which may be a key under a vague name. */
export function secretsIn(name: string, value: string): string[] {
  return [...credentialsIn(name, value), ...(looksRandom(name, value) ? [value] : [])];
}

function looksRandom(name: string, value: string): boolean {
  const isOneWord = MIXED_VALUE.test(value) && !value.includes("://");
  return isOneWord && RANDOM_VALUE.test(value) && !isSetting(name, value);
}

function isSetting(name: string, value: string): boolean {
  return SETTING_NAME.test(keyOf(name)) || FILE_PATH.test(value);
}

/** `accessToken` and `x-api-key`, as a variable would be spelled. */
function keyOf(name: string): string {
  return name.replace(/(?<=[a-z])(?=[A-Z])|\W+/g, "_").toUpperCase();
}

/** False for what is too short to tell from other text, or only stands in for a secret. */
export function canBeSecret(value: string): boolean {
  return value.trim().length >= MIN_LENGTH && !PLACEHOLDER.test(value.trim());
}

function credentialsInUrl({ href, username, password, pathname, searchParams }: URL): string[] {
  // A webhook has its key in the path, and a Sentry DSN in place of the user.
  const path = /hook/i.test(href) ? pathname.split("/") : [];
  const generated = [username, ...path].filter((part) => looksRandom("", part));
  const parameters = [...searchParams].flatMap(([name, value]) => credentialsIn(name, value));
  return [decode(password), ...generated, ...parameters].filter(canBeSecret);
}

/** `Server=db;Password=…`, or a service account's JSON. */
function credentialsInParts(value: string): string[] {
  const pairs = value.matchAll(/(?:^|[;\s])(\w{1,40})=([^;\s]+)|"([\w-]{1,40})"\s*:\s*"([^"]+)"/g);
  return [...pairs].flatMap(([, name, part, jsonName, jsonPart]) =>
    credentialsIn(name ?? jsonName ?? "", part ?? jsonPart?.replaceAll("\\n", "\n") ?? ""),
  );
}
