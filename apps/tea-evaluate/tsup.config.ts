import { program } from "../../tsup.base.js";

export default program({
  // The libraries start the last two by these names, from beside the code that they are bundled into.
  entry: {
    main: "src/main.ts",
    "skill-runner": "../../packages/targets/src/skill-runner.ts",
    "script-host": "../../packages/evaluators/src/script-host.ts",
  },
  publicDir: "skills",
});
