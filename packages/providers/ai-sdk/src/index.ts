export { type AiSdkOptions, fromAiSdk } from "./model.js";
export { fromAiSdkTools } from "./tools.js";
