import { InputError } from "@plumbline/io";
import { type Endpoint, endpointOf } from "@plumbline/sandbox";

const HOST = /^[a-z\d][\w.-]*$/;

/** Reads `host`, `host:port`, a URL, or several with commas between. The default port is 443. */
export function parseHosts(written: readonly string[]): Endpoint[] {
  const hosts = written.flatMap((list) => list.split(",")).map((one) => parseHost(one.trim()));
  const distinct = new Map(hosts.map((host) => [formatHost(host), host]));
  return [...distinct].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, host]) => host);
}

export function formatHost({ host, port }: Endpoint): string {
  return `${host}:${port}`;
}

function parseHost(written: string): Endpoint {
  const isUrl = /^https?:\/\//i.test(written);
  const url =
    isUrl || !written.includes("/") ? URL.parse(isUrl ? written : `https://${written}`) : null;
  if (url && HOST.test(url.hostname) && url.port !== "0") return endpointOf(url);
  const message = "must name each host in full, as in api.openai.com or localhost:11434";
  throw new InputError({ file: "--network", message });
}
