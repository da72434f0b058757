import { library } from "../../tsup.base.js";

export default library({ entry: { index: "src/index.ts", tib: "src/tib/index.ts" } });
