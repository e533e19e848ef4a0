// Where a turn notice may be sent. Anyone can name an endpoint, so it must not lead anywhere but to a push service.
import { type HostMatch, matchWebhookHost, type WebhookHosts } from "./webhook-hosts.ts";

const PUSH_SERVICES = [
  "fcm.googleapis.com",
  "android.googleapis.com",
  "jmt17.google.com",
  "updates.push.services.mozilla.com",
  "*.notify.windows.com",
  "*.push.apple.com",
];

/** How an endpoint is allowed, or `null` if it is not. A browser maker's service counts as a pattern, so it must be public. */
export function matchPushHost(url: URL, webhookHosts: WebhookHosts): HostMatch | null {
  if (matchWebhookHost(url, webhookHosts) === "exact") return "exact";
  return url.protocol === "https:" && url.port === "" && matchWebhookHost(url, PUSH_SERVICES) ? "pattern" : null;
}
