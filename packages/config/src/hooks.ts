import { type Hooks, kangaeError } from "@kangae/core";
import { findModule, importDefault } from "./modules.js";
import type { AgentConfig } from "./types.js";

/** A string names a module whose default export is the hooks, which is how a JSON config gives them. */
export async function resolveHooks(given: AgentConfig["hooks"], dir: string): Promise<Hooks[]> {
  async function load(name: string): Promise<Hooks | Hooks[]> {
    const file = await findModule(name, dir);
    if (!file) throw invalid(`There is no hooks module "${name}" in ${dir}. A path starts with ./`);
    const hooks = await importDefault(file).catch((error) => {
      throw invalid(`The hooks module "${name}" cannot be loaded: ${String(error?.message).split("\n    at ")[0]}`);
    });
    if (!hooks) throw invalid(`The hooks module "${name}" must have the hooks as its default export.`);
    return hooks as Hooks | Hooks[];
  }
  const listed = given === undefined ? [] : [given].flat();
  return (await Promise.all(listed.map((each) => (typeof each === "string" ? load(each) : each)))).flat();
}

function invalid(message: string): Error {
  return kangaeError("invalid_config", message);
}
