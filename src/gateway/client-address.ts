/** The other end of the connection, unless that is a trusted proxy, which names the client last in `X-Forwarded-For`. */
export function clientAddress(request: Request, trustedProxies: readonly string[]): string {
  const forwarded = (request.headers.get("X-Forwarded-For") ?? "").split(",");
  let address = plain(String(request.cf?.clientIp));
  while (trustedProxies.includes(address)) {
    const next = plain(forwarded.pop() ?? "");
    if (!/^[\da-f.:]+$/.test(next)) break;
    address = next;
  }
  return address;
}

/** Without a port, brackets, or the IPv6 spelling of an IPv4 address. */
function plain(text: string): string {
  const address = text.trim().toLowerCase();
  return (/^\[(.*)\](?::\d+)?$/.exec(address)?.[1] ?? address).replace(
    /^(?:::ffff:)?(\d+(?:\.\d+){3})(?::\d+)?$/,
    "$1",
  );
}
