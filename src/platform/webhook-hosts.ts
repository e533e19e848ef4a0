// Which URLs the operator's WEBHOOK_HOSTS lets a webhook call.
import { parseUrl } from "../protocol/url.ts";

/** Each is a host as a URL spells it, `*.` and a domain, or `*`. */
export type WebhookHosts = readonly string[];

/** A host that is listed exactly may be private. One that only fits a pattern must be public. */
export type HostMatch = "exact" | "pattern";

const HOST = /^(?:\[[\da-f:.]+\]|[^\s/\\?#@:*%[\]]+)$/i;

/**
 * One entry of the setting in the spelling that URLs have, or `null` if it is neither a host nor a pattern.
 * @example parseWebhookHost("*.Example.org"); // "*.example.org"
 */
export function parseWebhookHost(entry: string): string | null {
  if (entry === "*") return entry;
  const wildcard = entry.startsWith("*.") ? "*." : "";
  const bare = entry.slice(wildcard.length);
  // An IPv6 address is often written without the brackets that a URL needs.
  const host = /^[\da-f]*:[\da-f:.]*$/i.test(bare) ? `[${bare}]` : bare;
  const url = HOST.test(host) && parseUrl(`https://${host}/`);
  if (!url) return null;
  const name = hostOf(url);
  return hasEmptyLabel(name) || (wildcard && isAddress(name)) ? null : wildcard + name;
}

/** How the hosts allow a URL, or `null` if they do not. */
export function matchWebhookHost(url: URL, hosts: WebhookHosts): HostMatch | null {
  const name = hostOf(url);
  if (!/^https?:$/.test(url.protocol) || name.includes("*") || hasEmptyLabel(name)) return null;
  if (hosts.includes(name)) return "exact";
  const isPublicName = name.includes(".") && !isAddress(name) && !name.endsWith(".localhost");
  if (url.protocol !== "https:" || url.port !== "" || !isPublicName) return null;
  return hosts.some((host) => host.startsWith("*") && name.endsWith(host.slice(1))) ? "pattern" : null;
}

/** A name means the same with a dot at its end. */
function hostOf({ hostname }: URL): string {
  return hostname.replace(/\.$/, "");
}

function hasEmptyLabel(name: string): boolean {
  return name.split(".").includes("");
}

/** A URL has already turned every other spelling of an address into one of these two. */
function isAddress(name: string): boolean {
  return /^\[|^[\d.]+$/.test(name);
}
