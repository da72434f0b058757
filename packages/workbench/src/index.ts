export { type RunningWorkbench, startWorkbench } from "./server/start.js";
