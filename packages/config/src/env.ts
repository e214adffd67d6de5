import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { kangaeError } from "@kangae/core";
import { decodeText } from "@kangae/formats";
import { parse } from "dotenv";

const loadedNames: string[] = [];

/** Adds the variables in `dir/.env` to the environment, in place of an earlier call's. One that is already set wins. */
export function loadEnvFile(dir: string, onNotice?: (message: string) => void): void {
  for (const name of loadedNames.splice(0)) delete process.env[name];
  const file = join(dir, ".env");
  // A folder of that name is usually a Python environment.
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return;
  const fresh = Object.entries(parse(readText(file, onNotice))).filter(([name]) => process.env[name] === undefined);
  Object.assign(process.env, Object.fromEntries(fresh));
  loadedNames.push(...fresh.map(([name]) => name));
}

export function readText(file: string, onNotice?: (message: string) => void): string {
  try {
    const { text, doubt } = decodeText(readFileSync(file));
    if (doubt) onNotice?.(`Warning: ${file}: ${doubt}`);
    return text;
  } catch (error) {
    throw kangaeError("invalid_config", `${file} cannot be read: ${(error as Error).message}`, error);
  }
}

export function expandVariables(text: string): string {
  return text.replace(/\$\{([A-Za-z_]\w*)\}/g, (_reference, name: string) => {
    const value = process.env[name];
    if (value === undefined) throw kangaeError("invalid_config", `${name} is not set. Set it, or add it to .env.`);
    return value;
  });
}
