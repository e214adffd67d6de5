import type { Dispatcher } from "undici";
import { kangaeError } from "../errors.js";

/** The proxy that the environment names for a URL, which Node's own `fetch` ignores. */
export function proxyFor(url: URL): { variable: string; fetch?: typeof fetch; problem?: Error } | undefined {
  const names = url.protocol === "https:" ? ["https_proxy", "HTTPS_PROXY"] : ["http_proxy", "HTTP_PROXY"];
  const variable = names.find((name) => process.env[name]?.trim());
  if (!variable) return undefined;
  const given = process.env[variable]?.trim() ?? "";
  // curl takes a bare host and port, so that is how many people have set it.
  const proxy = given.includes("://") ? given : `http://${given}`;
  if (!/^(https?|socks5):/i.test(proxy) || !URL.canParse(proxy)) {
    // The text is not repeated, since it may hold a password.
    const message = `${variable} must be a URL such as http://proxy.example:8080, with any password percent-encoded.`;
    return { variable, problem: kangaeError("invalid_proxy", message) };
  }
  const settings = { httpProxy: proxy, httpsProxy: proxy, noProxy: process.env.no_proxy || process.env.NO_PROXY || "" };
  let loading: Promise<Dispatcher> | undefined;
  return {
    variable,
    async fetch(target: string | URL | Request, init?: RequestInit): Promise<Response> {
      loading ??= import("undici").then(({ EnvHttpProxyAgent }) => new EnvHttpProxyAgent(settings));
      return fetch(target, Object.assign({}, init, { dispatcher: await loading }));
    },
  };
}
