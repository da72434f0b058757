import { BlockList, isIPv6 } from "node:net";
import { hostname } from "node:os";
import { InputError } from "./problems.js";

/** How undici words a refused tunnel, and a refused plain request. */
const REFUSAL = /^Proxy (?:response|Authentication Required) \((\d{3})\)/;

export type ProxyOptions = {
  httpProxy: string;
  httpsProxy: string;
  noProxy: string;
  proxyTunnel: false;
};

/** The options with which undici's `EnvHttpProxyAgent` reaches `url` as curl would. */
export function proxyOptions(url: URL, env: NodeJS.ProcessEnv): ProxyOptions {
  const proxies = isOnThisMachine(url) ? {} : env;
  return {
    httpProxy: proxyUrl(proxies.http_proxy ?? proxies.HTTP_PROXY, "HTTP_PROXY"),
    httpsProxy: proxyUrl(proxies.https_proxy ?? proxies.HTTPS_PROXY, "HTTPS_PROXY"),
    noProxy: proxies.no_proxy ?? proxies.NO_PROXY ?? "",
    // Many proxies open tunnels to port 443 alone.
    proxyTunnel: false,
  };
}

/** The proxy that is set for `url`, as `host:port` and so without its password. */
export function proxyFor(url: URL, env: NodeJS.ProcessEnv): string | undefined {
  const { httpProxy, httpsProxy } = proxyOptions(url, env);
  const proxy = (url.protocol === "https:" && httpsProxy) || httpProxy;
  return proxy ? new URL(proxy).host : undefined;
}

/** The status with which a proxy turned a request away, if that is what `error` reports. */
export function proxyRefusal(error: unknown): number | undefined {
  if (!(error instanceof Error)) return undefined;
  const status = REFUSAL.exec(error.message)?.[1];
  return status ? Number(status) : proxyRefusal(error.cause);
}

/** Whether a URL names this machine, which a proxy would take to mean its own. */
export function isOnThisMachine(url: URL): boolean {
  const host = url.hostname.replace(/^\[|\]$|\.$/g, "");
  if (/(?:^|\.)localhost$/.test(host) || host === hostname().toLowerCase()) return true;
  const own = new BlockList();
  own.addSubnet("127.0.0.0", 8);
  own.addAddress("0.0.0.0");
  own.addSubnet("::", 127, "ipv6");
  return own.check(host, isIPv6(host) ? "ipv6" : "ipv4");
}

/** Like curl, takes a bare `host:port`. */
function proxyUrl(setting: string | undefined, variable: string): string {
  if (!setting) return "";
  const url = setting.includes("://") ? setting : `http://${setting}`;
  if (URL.canParse(url)) return url;
  throw new InputError({ file: variable, message: "must be a URL, such as http://proxy:3128" });
}
