import { unescape as decode } from "node:querystring";

/** A shorter value turns up in ordinary text. */
const MIN_LENGTH = 8;

const SECRET_NAME =
  /(?:^|_)(?:PASS|PW|PWD|PAT|PIN|AUTH|AUTHORIZATION|BEARER|JWT|COOKIE|SALT|SIG|SIGNATURE|CREDS)(?:_|$)|(?:KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL)S?\d*(?:_|$)/;
/** These say something about a secret, or about nothing secret: `TOKEN_FILE`, `SORT_KEY`. */
const SETTING_NAME =
  /_(?:NAME|USER|USERNAME|EMAIL|FILE|PATH|DIR|URL|URI|HOST|ENDPOINT|DOMAIN|MODE|TYPE|METHOD|PROVIDER|HEADER|PREFIX|SCOPES?|MODEL|VERSION|SHA|COMMIT|REVISION|ENV|REGION|LIMIT|TTL|EXPIRY|ALGORITHM)$|(?:PUBLIC|PUBLISHABLE|SORT|PARTITION|PRIMARY|CACHE|PROJECT|ROUTING)_KEY$|^(?:OLD)?PWD$|MAX_\w*TOKENS$/;
const SECRET_VALUE =
  /^(?:sk[-_]|rk_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|hf_|gsk_|AIza|AKIA|ASIA|eyJ|Bearer |Basic )[\w+/=.-]{8}|-----BEGIN [A-Z ]*PRIVATE KEY/;
/** Twelve letters and digits in a row, with some of each, were not written to be read. */
const RANDOM_VALUE = /^(?=.*\d)(?=.*[a-z])[\w+/=.-]*[a-z\d]{12}[\w+/=.-]*$/i;
/** What templates, local servers and development databases hold where a secret would be. */
const PLACEHOLDER =
  /^(?:password|postgres|anything|whatever|placeholder|undefined|disabled|required|optional|(?:change|replace)[-_ ]?(?:me|this)|lm-?studio|(?:sk-)?(?:no|not)[-_ ](?:key[-_ ])?(?:needed|required|used|set)|(?:sk-)?x+|your[-_ ].*|<.*>|\$\{.*\})$/i;
const FILE_PATH = /^(?:~|\.{0,2})\/[\w./-]*(?:\.\w{2,5}|\/[a-z._-]+)$/;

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
  const key = name.replace(/(?<=[a-z])(?=[A-Z])|\W+/g, "_").toUpperCase();
  const isNamedSo = !SETTING_NAME.test(key) && SECRET_NAME.test(key) && !FILE_PATH.test(value);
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
  const key = `_${name.toUpperCase()}`;
  return (
    !SETTING_NAME.test(key) &&
    !FILE_PATH.test(value) &&
    value.length < 4096 &&
    RANDOM_VALUE.test(value)
  );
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
