import { kangaeError } from "@kangae/core";

/** The address is left out of the error, in case it holds a key. */
export function serviceUrl(value: string, option: string): URL {
  const url = URL.canParse(value) ? new URL(value) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw kangaeError("invalid_option", `${option} must start with http:// or https:// and hold no password.`);
}

/** Keeps the base's own path, which `new URL(path, base)` would drop. */
export function withPath(base: URL, path: string): URL {
  const url = new URL(base);
  url.pathname = base.pathname.replace(/\/$/, "") + path;
  return url;
}
