import { resolve } from "node:path";

export const PROXY_KEYS: readonly string[] = ["HTTP", "HTTPS", "ALL", "NO"]
  .map((scheme) => `${scheme}_PROXY`)
  .flatMap((name) => [name, name.toLowerCase()]);

/** Each names certificates to trust, as a network that inspects TLS requires. */
export const CERTIFICATE_KEYS: readonly string[] = [
  "NODE_EXTRA_CA_CERTS",
  "SSL_CERT_FILE",
  "SSL_CERT_DIR",
  "CODEX_CA_CERTIFICATE",
];

/** Each moves the folder in which a CLI keeps its login and settings. */
export const CONFIG_FOLDER_KEYS: readonly string[] = ["CLAUDE_CONFIG_DIR", "CODEX_HOME"];

export const BASE_KEYS: readonly string[] = [
  ...["PATH", "HOME", "USER", "LOGNAME", "LANG", "LC_ALL", "LC_CTYPE"],
  ...PROXY_KEYS,
  ...CERTIFICATE_KEYS,
];

/** Those of the variables that are set. A path is made absolute, for an agent in another folder. */
export function pickVariables(
  env: NodeJS.ProcessEnv,
  names: readonly string[],
): Record<string, string> {
  const paths = [...CERTIFICATE_KEYS, ...CONFIG_FOLDER_KEYS];
  return Object.fromEntries(
    names.flatMap((name) => {
      const value = env[name];
      if (value === undefined) return [];
      return [[name, value && paths.includes(name) ? resolve(value) : value]];
    }),
  );
}

export function isSecretVariable(name: string): boolean {
  return /KEY|TOKEN|SECRET|PASSWORD/i.test(name);
}
