// Finds the proxy that the environment names for a server, as on a school's network.
import { createRequire } from "node:module";
import { BattleshipError, type ClientOptions } from "../client/node.ts";

/** A proxy would take these names for itself, and so could never reach a server that runs on this computer. */
const THIS_COMPUTER = ["localhost", "127.0.0.1", "[::1]"];

/** The client's options that send its requests and sockets through the proxy. Without a proxy it loads no library. */
export function throughProxy(server: URL): Pick<ClientOptions, "fetch" | "WebSocket"> {
  const uri = (server.protocol === "https:" && proxyIn("HTTPS_PROXY")) || proxyIn("HTTP_PROXY");
  if (!uri || isExempt(server)) return {};
  const undici: typeof import("undici") = createRequire(import.meta.url)("undici");
  // Many proxies open tunnels to port 443 alone, so plain HTTP is handed to them as it is. A socket needs a tunnel.
  const [forRequests, forSockets] = [false, true].map((proxyTunnel) => new undici.ProxyAgent({ uri, proxyTunnel }));
  class TunnelledSocket extends undici.WebSocket {
    constructor(url: string, protocols: string[]) {
      super(url, { protocols, dispatcher: forSockets });
    }
  }
  const send = (url: string, init: object): unknown => undici.fetch(url, { ...init, dispatcher: forRequests });
  // undici declares its own copies of the standard types.
  return { fetch: send, WebSocket: TunnelledSocket } as unknown as ClientOptions;
}

/** When a server cannot be reached, the proxy is a likely cause that the error itself does not mention. */
export function adviceOnProxy(error: Error): string | undefined {
  const name = ["HTTPS_PROXY", "HTTP_PROXY"].filter(variable).join(" and ");
  if (!name || !(error instanceof BattleshipError) || error.code !== "unreachable") return undefined;
  let cause = error.cause;
  while (cause instanceof Error && cause.cause instanceof Error) cause = cause.cause;
  const reason = cause instanceof Error ? ` The connection failed with: ${cause.message}.` : "";
  return `A proxy is set in ${name}.${reason} To go around the proxy, add the server's name to NO_PROXY.`;
}

/** A name in `NO_PROXY` stands for its subdomains too, and may have a port. */
function isExempt({ hostname, port, protocol }: URL): boolean {
  const spellings = [hostname, `${hostname}:${port || (protocol === "https:" ? 443 : 80)}`];
  const listed = variable("NO_PROXY").match(/[^\s,]+/g) ?? [];
  return [...THIS_COMPUTER, ...listed].some((entry) => {
    const name = entry.toLowerCase().replace(/^\*?\./, "");
    return name === "*" || spellings.some((spelling) => `.${spelling}`.endsWith(`.${name}`));
  });
}

/** The lower-case spelling comes first, as in curl. */
function variable(name: string): string {
  return (process.env[name.toLowerCase()] || process.env[name] || "").trim();
}

const ignored = new Set<string>();

function proxyIn(name: string): string | undefined {
  const given = variable(name);
  if (!given || ignored.has(name)) return undefined;
  const address = given.includes("://") ? given : `http://${given}`;
  if (/^https?:/i.test(address) && URL.canParse(address)) return address;
  // The value is not repeated, since it may hold a password.
  console.error(`battleship: ${name} is ignored, since it is not an http or https address such as http://proxy:3128.`);
  ignored.add(name);
  return undefined;
}
