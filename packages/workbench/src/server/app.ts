import { Hono } from "hono";
import { assetRoutes } from "../frame/assets.js";
import { FRAME_ASSETS } from "../frame/page.js";
import { errorPage, notFoundPage } from "../frame/problems.js";
import { judgingRoutes } from "../judging/routes.js";
import { runRoutes } from "../runs/routes.js";
import type { Workbench } from "../workbench.js";
import { guards } from "./guards.js";

export function createApp(
  workbench: Workbench,
  port: number,
  onError?: (error: unknown) => void,
): Hono {
  return new Hono()
    .use(...guards(port))
    .use(async (c, next) => (workbench.signal.aborted ? c.text("Closing.", 503) : next()))
    .route("/", assetRoutes(FRAME_ASSETS))
    .route("/", runRoutes(workbench))
    .route("/", judgingRoutes(workbench))
    .notFound((c) => notFoundPage(c, workbench))
    .onError((error, c) => {
      onError?.(error);
      return errorPage(c, workbench, error);
    });
}
