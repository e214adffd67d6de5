export type { ModelFileOptions } from "./files/options.js";
export type { ModelProgress } from "./files/report.js";
export { resolveModelFile } from "./files/resolve.js";
export { type LocalOptions, local } from "./local.js";
