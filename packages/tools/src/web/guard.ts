import { isIP } from "node:net";
import { kangaeError } from "@kangae/core";
import ipaddr from "ipaddr.js";

type Resolver = (hostname: string) => Promise<readonly string[]>;

/** A host, `*.domain`, an address or a range, as a test of a URL and of one address that it resolved to. */
type Rule = (url: URL, address?: string) => boolean;

export interface Guard {
  allow: readonly Rule[];
  only: readonly Rule[] | undefined;
  resolve: Resolver;
}

/** Azure's host services, which sit in public address space. */
const AZURE_PLATFORM = "168.63.129.16";

export function isPublicAddress(address: string): boolean {
  if (!isIP(address) || address.includes("%")) return false;
  const parsed = ipaddr.process(address);
  if (parsed.kind() === "ipv4") return parsed.range() === "unicast" && parsed.toString() !== AZURE_PLATFORM;
  // An IPv6-only network reaches IPv4 hosts through this prefix.
  if (inRange(address, "64:ff9b::/96")) return isPublicAddress(parsed.toByteArray().slice(12).join("."));
  return parsed.range() === "unicast" && inRange(address, "2000::/3");
}

export function parseRule(entry: string): Rule {
  if (ipaddr.isValidCIDR(entry)) return (_: URL, address?: string): boolean => !!address && inRange(address, entry);
  const isWildcard = entry.startsWith("*.");
  const host = isIP(entry) === 6 ? `[${entry}]` : entry.slice(isWildcard ? 2 : 0);
  if (/[/*@?#]/.test(host) || !URL.canParse(`http://${host}`)) {
    const forms = "wiki.example.com, wiki.example.com:8080, *.example.com or 10.1.0.0/16";
    throw kangaeError("invalid_option", `"${entry}" is not a host or a range. Write it like ${forms}.`);
  }
  const name = hostOf(new URL(`http://${host}`));
  const port = /:(\d+)$/.exec(host)?.[1];
  return (url: URL): boolean =>
    (isWildcard ? hostOf(url).endsWith(`.${name}`) : hostOf(url) === name) &&
    (port === undefined || port === (url.port || (url.protocol === "https:" ? "443" : "80")));
}

/** Resolves a URL's host once and checks every answer. The caller must connect to these addresses and no others. */
export async function checkedAddresses(url: URL, { allow, only, resolve }: Guard): Promise<readonly string[]> {
  if (!/^https?:$/.test(url.protocol)) throw refused(`Only http and https pages can be fetched, not ${url.protocol}`);
  if (url.username || url.password) throw refused("An address with a user name or a password cannot be fetched.");
  const host = hostOf(url);
  // This comes before the look-up, since a name sent to a DNS server can itself carry data out.
  if (only && !only.some((rule) => rule(url, isIP(host) ? host : undefined))) {
    throw refused(`${url.host} is not one of the hosts in web_fetch's "only" option.`);
  }
  const addresses = isIP(host) ? [host] : await resolve(host).catch(() => []);
  if (addresses.length === 0) throw kangaeError("network_error", `The host ${host} was not found. Check the address.`);
  if (addresses.every((address) => isPublicAddress(address) || allow.some((rule) => rule(url, address))))
    return addresses;
  throw refused(
    `${url.host} is a private or local address. Only the user can permit it, in web_fetch's "allow" option.`,
  );
}

function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$|\.$/g, "");
}

function inRange(address: string, cidr: string): boolean {
  const parsed = ipaddr.process(address);
  const [network, bits] = ipaddr.parseCIDR(cidr);
  return parsed.kind() === network.kind() && parsed.match(network, bits);
}

function refused(message: string): Error {
  return kangaeError("address_refused", message);
}
