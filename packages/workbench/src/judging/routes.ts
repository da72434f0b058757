import { Hono } from "hono";
import { assetRoutes } from "../frame/assets.js";
import type { Workbench } from "../workbench.js";
import { JUDGING_ASSETS } from "./assets.js";
import { judgeRoutes } from "./judge-routes.js";
import { Judging } from "./judging.js";
import { labelRoutes } from "./label-routes.js";
import { Sessions } from "./sessions.js";

export function judgingRoutes(workbench: Workbench): Hono {
  const judging = new Judging(workbench);
  const sessions = new Sessions(judging);
  return new Hono()
    .route("/", assetRoutes(JUDGING_ASSETS))
    .route("/", labelRoutes(judging, sessions))
    .route("/", judgeRoutes(judging, sessions));
}
