const LOCAL_NAMES = "localhost,127.0.0.1,::1";

/** Keeps a command that asks a model on this machine off the proxy, as far as `NO_PROXY` can say it. */
export function withoutLocalProxy(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const listed = env.no_proxy || env.NO_PROXY;
  const hasProxy = Object.keys(env).some((name) => /^(https?|all)_proxy$/i.test(name) && env[name]);
  if (!hasProxy || listed === "*") return env;
  const direct = listed ? `${listed},${LOCAL_NAMES}` : LOCAL_NAMES;
  return { ...env, NO_PROXY: direct, no_proxy: direct };
}
