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

/** What to tell the user, if `error` says that a proxy turned away a request for `url`. */
export function proxyRefusal(
  error: unknown,
  url: URL,
  env: NodeJS.ProcessEnv,
): { reason: string; isTransient: boolean } | undefined {
  if (!(error instanceof Error)) return undefined;
  const status = Number(REFUSAL.exec(error.message)?.[1]);
  if (!status) return proxyRefusal(error.cause, url, env);
  const proxy = ["the proxy", proxyFor(url, env)].filter(Boolean).join(" ");
  const reason = `${proxy} answered ${status} to a connection to ${url.host}`;
  if (isTransientStatus(status)) return { reason, isTransient: true };
  const advice =
    status === 407
      ? "check the user name and password in HTTPS_PROXY or HTTP_PROXY, as in http://USER:PASSWORD@HOST:PORT"
      : "have the proxy allow the host and any that it redirects to, or name them in NO_PROXY";
  return { reason: `${reason} (${advice})`, isTransient: false };
}

/** Whether an HTTP status by itself gives reason to try again. */
export function isTransientStatus(status: number): boolean {
  return status === 408 || status === 429 || status >= 500;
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
