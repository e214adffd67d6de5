import { kangaeError } from "@kangae/core";
import { isObject } from "@kangae/core/helpers";
import { type Document, follow, type SecurityScheme } from "./document.js";
import type { Operation } from "./operations.js";

/** Where a secret goes in a request, and the environment variable that holds it. */
export interface Credential {
  in: string;
  name: string;
  variable: string;
  scheme?: "Basic" | "Bearer";
}

/** Checks the `auth` option, and returns the function that picks an operation's credentials. */
export function planAuth(
  document: Document,
  auth: string | Record<string, string> = {},
): (operation: Operation) => Credential[] {
  const declared = document.components?.securitySchemes ?? {};
  const schemes = Object.keys(declared).length > 0 ? declared : { bearer: { type: "http" } };
  const names = Object.keys(schemes);
  const variables = typeof auth === "string" && names.length === 1 ? { [String(names[0])]: auth } : auth;
  if (!isObject(variables) || Object.keys(variables).some((name) => !names.includes(name))) {
    throw kangaeError(
      "invalid_option",
      `auth must map security schemes (${names.join(", ")}) to environment variables.`,
    );
  }
  const credentials = new Map(
    Object.entries(variables).map(([name, variable]) => [
      name,
      credential(follow(document, schemes[name] as SecurityScheme), variable),
    ]),
  );

  return ({ security }: Operation): Credential[] => {
    // Many documents never say which operations need the key. An empty list says that this one does not.
    if (security === undefined) return [...credentials.values()];
    const alternatives = security.map(Object.keys);
    const usable = alternatives.find((needed) => needed.length > 0 && needed.every((name) => credentials.has(name)));
    return (usable ?? []).flatMap((name) => credentials.get(name) ?? []);
  };
}

function credential(scheme: SecurityScheme, variable: unknown): Credential {
  // Upper case only, and never quoted back, because the usual mistake is to paste the key itself.
  if (typeof variable !== "string" || !/^[A-Z_][A-Z0-9_]*$/.test(variable)) {
    throw kangaeError(
      "invalid_option",
      "auth takes the name of an environment variable, such as CRM_TOKEN, not its value.",
    );
  }
  if (scheme.type === "apiKey") return { in: scheme.in ?? "header", name: scheme.name ?? "authorization", variable };
  const kind = scheme.scheme?.toLowerCase() ?? "bearer";
  if (scheme.type === "mutualTLS" || !["basic", "bearer"].includes(kind)) {
    throw kangaeError("invalid_option", "auth supports API keys, Basic and bearer tokens only.");
  }
  return { in: "header", name: "authorization", variable, scheme: kind === "basic" ? "Basic" : "Bearer" };
}

/** Read at each call, so that a recorded run replays with no key. `secrets` are the forms that a server might echo. */
export function readCredential({ variable, scheme }: Credential): { value: string; secrets: string[] } {
  const secret = process.env[variable]?.trim();
  if (!secret)
    throw kangaeError("missing_key", `This API needs its credential in the environment variable ${variable}.`);
  const token = scheme === "Basic" ? Buffer.from(secret).toString("base64") : secret;
  const secrets = [token, secret, encodeURIComponent(secret), secret.replaceAll("/", "\\/")];
  return { value: scheme ? `${scheme} ${token}` : token, secrets };
}
