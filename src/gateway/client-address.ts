import ipaddr from "ipaddr.js";

/** The other end of the connection, unless that is a trusted proxy, which names the client last in `X-Forwarded-For`. */
export function clientAddress(request: Request, trustedProxies: readonly string[]): string {
  const forwarded = (request.headers.get("X-Forwarded-For") ?? "").split(",");
  let address = parseAddress(String(request.cf?.clientIp)) ?? "unknown";
  while (trustedProxies.some((proxy) => parseAddress(proxy) === address)) {
    const next = parseAddress(forwarded.pop() ?? "");
    if (next === null) break;
    address = next;
  }
  return address;
}

export function isLoopback(address: string): boolean {
  return ipaddr.isValid(address) && ipaddr.parse(address).range() === "loopback";
}

/** The one spelling of an address, which may come with a port and in brackets. `null` if it is no address. */
function parseAddress(text: string): string | null {
  const address = text.trim().replace(/^(?:\[(.*)\]|([\d.]+))(?::\d+)?$/, "$1$2");
  return ipaddr.isValid(address) ? ipaddr.process(address).toString() : null;
}
