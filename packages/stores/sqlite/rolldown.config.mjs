import core from "../../core/rolldown.config.mjs";

export default { ...core, input: "src/index.ts" };
