const MAX_READ_CHARACTERS = 4000;

/** Makes a server's words safe to print and to record: no secrets, no line breaks and no terminal controls. */
export function redacted(text: string, { secrets }: { secrets: readonly string[] }): string {
  // A placeholder such as "x" is no secret, and hiding it would garble every word that contains it.
  const hidden = secrets
    .filter((secret) => secret.length >= 6)
    .reduce((rest, secret) => rest.replaceAll(secret, "[redacted]"), text);
  return hidden
    .slice(0, MAX_READ_CHARACTERS)
    .replace(/\b(sk-|Bearer )[\w.*~+/=-]{8,}/g, "[redacted]")
    .replace(/:\/\/[^\s/@]+@/g, "://[redacted]@")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}
