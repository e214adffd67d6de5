import { kangaeError } from "@kangae/core";
import type { MiddlewareHandler } from "hono";
import type { Owner } from "../runs/service.js";
import type { Settings } from "../settings.js";
import type { Env } from "./context.js";

const MINUTE_MS = 60_000;

/** Keeps other sites' pages out, which would otherwise act with the user's cookie or from the user's machine. */
export function sameSite({ allowedOrigins }: Settings): MiddlewareHandler<Env> {
  return (c, next) => {
    const host = c.req.header("host")?.toLowerCase() ?? new URL(c.req.url).host;
    const origin = c.req.header("origin");
    // A proxy may have changed the Host, but a page cannot change what its browser says here.
    const site = c.req.header("sec-fetch-site") ?? "";
    const isForeign =
      origin === undefined
        ? c.req.path.startsWith("/v1/") && ["cross-site", "same-site"].includes(site)
        : site !== "same-origin" && ![`http://${host}`, `https://${host}`, ...allowedOrigins].includes(origin);
    if (isForeign) {
      throw kangaeError(
        "origin_refused",
        "Other sites may not call this server. List yours in KANGAE_ALLOWED_ORIGINS.",
      );
    }
    return next();
  };
}

/** A bucket for each owner, which holds a minute's requests and refills evenly. */
export function limitRate({ requestsPerMinute }: Settings): MiddlewareHandler<Env> {
  /** Least recently used first. */
  const buckets = new Map<Owner, { left: number; at: number }>();
  const perMs = requestsPerMinute / MINUTE_MS;
  return (c, next) => {
    const now = performance.now();
    for (const [owner, { at }] of buckets) {
      if (now - at < MINUTE_MS) break;
      buckets.delete(owner);
    }
    const bucket = buckets.get(c.var.owner) ?? { left: requestsPerMinute, at: now };
    const left = Math.min(requestsPerMinute, bucket.left + (now - bucket.at) * perMs);
    if (left < 1) {
      const retryAfter = Math.ceil((1 - left) / perMs / 1000);
      const message = `The limit of ${requestsPerMinute} requests a minute is reached. Try again in ${retryAfter} s.`;
      throw Object.assign(kangaeError("rate_limited", message), { retryAfter });
    }
    buckets.delete(c.var.owner);
    buckets.set(c.var.owner, { left: left - 1, at: now });
    return next();
  };
}
