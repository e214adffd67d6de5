const secretNames = [
  /^\.env([._-](?!example$|sample$|template$).*)?$/,
  /\.(env|pem|key|p12|pfx|ppk|jks|keystore|kdbx|tfstate|tfvars)$/,
  /^id_(rsa|dsa|ecdsa|ed25519)/,
  /^\.(git|ssh|aws|azure|gnupg|kube|docker|envrc|npmrc|pypirc|netrc|pgpass|htpasswd|git-credentials)$/,
  /^(credentials|secrets?|client_secret.*|service[-_]account.*)\.(json|ya?ml|toml|ini|csv|txt|xml)$/,
];

/** What editors and people add to the name of a copy. */
const copyMark = /(?:[~#]|[._-](?:\d[\d_-]{0,20}|bak|backup|old|orig|save|copy|tmp|sw[op]))$/;

/** Whether a file or folder of this name usually holds credentials. */
export function isSecretName(name: string): boolean {
  // Windows opens `.ENV`, `.env.` and `.env::$DATA` as `.env`.
  const plain = name.toLowerCase().replace(/:.*|[. ]+$/, "");
  if (secretNames.some((pattern) => pattern.test(plain))) return true;
  const original = plain.replace(/^#/, "").replace(copyMark, "");
  return original !== plain && isSecretName(original);
}
