import { basename } from "node:path";
import { bullets, html } from "@plumbline/display";
import { evaluationFolder, runDirectories } from "@plumbline/runs";
import { Hono } from "hono";
import { page } from "../frame/page.js";
import type { Workbench } from "../workbench.js";

export function runRoutes(workbench: Workbench): Hono {
  return new Hono().get("/", (c) => {
    const ids = runDirectories(evaluationFolder(workbench.evaluation)).map((one) => basename(one));
    return page(c, workbench, {
      title: "Runs",
      tab: "Runs",
      body: html`<h1>Runs</h1>${bullets(ids)}`,
    });
  });
}
