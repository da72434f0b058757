import { BlockList, isIPv6 } from "node:net";
import { hostname } from "node:os";

const LOCAL_NAMES = "localhost,127.0.0.1,::1";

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

/** The same for a command that asks a model itself, as far as `NO_PROXY` can say it. */
export function withoutLocalProxy(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const listed = env.NO_PROXY ?? env.no_proxy;
  if (!(env.HTTP_PROXY || env.HTTPS_PROXY) || listed === "*") return env;
  return { ...env, NO_PROXY: listed ? `${listed},${LOCAL_NAMES}` : LOCAL_NAMES };
}
