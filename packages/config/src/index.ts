export { readScriptFile } from "./agent-script.js";
export { loadEnvFile } from "./env.js";
export { defaultStore, homeDir } from "./home.js";
export { namesModule } from "./modules.js";
export { openProject, type Project, type ProjectOptions, type Selected, type Selection } from "./project.js";
export { DEFAULT_STRATEGY, listStrategies } from "./strategies.js";
export { listTools } from "./tools.js";
export type { AgentConfig, Config } from "./types.js";
