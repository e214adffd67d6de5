import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { type SqliteStore, sqliteStore } from "@kangae/sqlite";

/** `KANGAE_HOME`, else `kangae` in the platform's data folder. */
export function homeDir(): string {
  return resolve(process.env.KANGAE_HOME || join(platformData(), "kangae"));
}

/** Where the apps keep their runs. It is created on first use. */
export function defaultStore(): SqliteStore {
  return sqliteStore(join(homeDir(), "runs.db"));
}

function platformData(): string {
  if (process.platform === "win32") return process.env.LOCALAPPDATA || join(homedir(), "AppData", "Local");
  if (process.platform === "darwin") return join(homedir(), "Library", "Application Support");
  return process.env.XDG_DATA_HOME || join(homedir(), ".local", "share");
}
