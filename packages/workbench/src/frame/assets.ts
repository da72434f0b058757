import { Hono } from "hono";

/** A file that is part of the program. Nothing is served from the disk by its path. */
export type Asset = { path: string; type: string; text: string };

export function stylesheet(name: string, text: string): Asset {
  return { path: `/assets/${name}.css`, type: "text/css", text };
}

/** Runs after htmx, once the page is parsed. The security policy allows no inline script. */
export function script(name: string, text: string): Asset {
  return { path: `/assets/${name}.js`, type: "text/javascript", text };
}

/** A screen mounts its own assets with this, and names them in its `Screen`. */
export function assetRoutes(assets: readonly Asset[]): Hono {
  const routes = new Hono();
  for (const { path, type, text } of assets)
    routes.get(path, (c) => c.body(text, 200, { "Content-Type": `${type}; charset=utf-8` }));
  return routes;
}
