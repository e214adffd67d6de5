import { createHash, randomBytes, scryptSync } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { isIPv4 } from "node:net";
import { join } from "node:path";
import { homeDir } from "@kangae/config";
import { kangaeError } from "@kangae/core";
import type { Authenticate, Identity } from "./identity.js";
import type { ApiKey } from "./settings.js";

// The three ways in which `kangae serve` lets a request in.

export function byApiKey(keys: readonly ApiKey[]): Authenticate<unknown> {
  // A key with no name is its own owner. The owner is stored, so its hash is a slow one.
  const ownerOf = ({ name, key }: ApiKey): string => name ?? scryptSync(key, "kangae owner", 16).toString("hex");
  const identities = keys.map((entry): [string, Identity] => [entry.key, { owner: ownerOf(entry), isOperator: true }]);
  return byBearer(identities, "Send one of this server's API keys as Authorization: Bearer KEY.");
}

/** The token's holder is the user of the command line, and sees its runs too. */
export function byToken(token: string): Authenticate<unknown> {
  const refusal = "Open the URL that kangae serve printed, or send its token as Authorization: Bearer TOKEN.";
  return byBearer([[token, { isOperator: true }]], refusal);
}

/** Checks the Host, since a web page can point its own name at loopback. */
export function byLoopback(request: Request): Identity {
  if (isLoopback(new URL(request.url).hostname)) return { isOperator: true };
  const mend = "Use localhost or 127.0.0.1, or set KANGAE_API_KEYS to serve under another name.";
  throw kangaeError("host_refused", `The Host header does not name this machine. ${mend}`);
}

export function isLoopback(host: string): boolean {
  return ["localhost", "::1", "[::1]"].includes(host) || (isIPv4(host) && host.startsWith("127."));
}

/** The token under `KANGAE_HOME`. One that is missing, damaged or readable by others is replaced. */
export function ownToken(): string {
  const file = join(homeDir(), "token");
  try {
    const mode = statSync(file, { throwIfNoEntry: false })?.mode;
    const isPrivate = mode !== undefined && (process.platform === "win32" || (mode & 0o077) === 0);
    const kept = isPrivate ? readFileSync(file, "utf8").trim() : "";
    if (/^[\w-]{32,200}$/.test(kept)) return kept;
    const token = randomBytes(24).toString("hex");
    const draft = `${file}.${randomBytes(4).toString("hex")}`;
    mkdirSync(homeDir(), { recursive: true, mode: 0o700 });
    writeFileSync(draft, `${token}\n`, { mode: 0o600, flag: "wx" });
    renameSync(draft, file);
    return token;
  } catch (error) {
    const mend = "Set KANGAE_HOME to a folder that you can write, or set KANGAE_API_KEYS.";
    throw kangaeError("invalid_setting", `Cannot keep a token in ${file} (${Object(error).code}). ${mend}`, error);
  }
}

function byBearer(identities: [key: string, identity: Identity][], refusal: string): Authenticate<unknown> {
  // Looked up by hash, so that timing says nothing about a key.
  const hash = (key: string): string => createHash("sha256").update(key).digest("hex");
  const byHash = new Map(identities.map(([key, identity]) => [hash(key), identity]));
  return ({ headers }) => {
    const identity = byHash.get(hash(/^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1] ?? ""));
    if (!identity) throw kangaeError("unauthorized", refusal);
    return identity;
  };
}
