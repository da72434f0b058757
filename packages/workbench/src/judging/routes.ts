import { html } from "@plumbline/display";
import { commandsOn } from "@plumbline/reports";
import { Hono } from "hono";
import { page } from "../frame/page.js";
import { emptyState } from "../frame/problems.js";
import type { Workbench } from "../workbench.js";

export function judgingRoutes(workbench: Workbench): Hono {
  const command = commandsOn(workbench.evaluation);
  const routes = new Hono();
  for (const [tab, name] of [
    ["Label", "label"],
    ["Judge", "calibrate"],
  ] as const) {
    const body = [html`<h1>${tab}</h1>`, emptyState("In the terminal", "Run:", command(name))];
    routes.get(`/${tab.toLowerCase()}`, (c) => page(c, workbench, { title: tab, tab, body }));
  }
  return routes;
}
