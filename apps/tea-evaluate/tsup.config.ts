import { program } from "../../tsup.base.js";

export default program({
  // The libraries start the last two by these names, from beside the code that they are bundled into.
  entry: {
    main: "src/main.ts",
    // What the root package exports. It shares the program's chunks, and the two files below.
    library: "../../packages/trials/src/evaluate/index.ts",
    "skill-runner": "../../packages/targets/src/skill-runner.ts",
    "script-host": "../../packages/evaluators/src/script-host.ts",
  },
  publicDir: "skills",
});
