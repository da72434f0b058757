const LOCAL_NAMES = "localhost,127.0.0.1,::1";

/** Keeps a command that asks a model on this machine off the proxy, as far as `NO_PROXY` can say it. */
export function withoutLocalProxy(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const listed = env.NO_PROXY ?? env.no_proxy;
  if (!(env.HTTP_PROXY || env.HTTPS_PROXY) || listed === "*") return env;
  return { ...env, NO_PROXY: listed ? `${listed},${LOCAL_NAMES}` : LOCAL_NAMES };
}
