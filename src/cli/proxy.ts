// Sends the command's requests and sockets through the proxy that the environment names, as on a school's network.
import { BattleshipError } from "../client/node.ts";

/** A proxy would take these names for itself, and so could never reach a server that runs on this computer. */
const THIS_COMPUTER = "localhost,127.0.0.1,[::1]";

/** Does nothing, and loads no library, unless `HTTP_PROXY` or `HTTPS_PROXY` is set. */
export async function useProxyFromEnvironment(): Promise<void> {
  const [httpProxy, httpsProxy] = [proxyIn("HTTP_PROXY"), proxyIn("HTTPS_PROXY")];
  const exceptions = variable("NO_PROXY");
  if (!(httpProxy || httpsProxy) || exceptions === "*") return;
  const undici = await import("undici");
  // Other programs let "example.org" stand for its subdomains too, which undici spells ".example.org".
  const noProxy = `${THIS_COMPUTER},${exceptions.replace(/[^\s,]+/g, "$&,.$&")}`;
  const route = { httpProxy, httpsProxy, noProxy };
  // Many proxies open tunnels to port 443 alone, so plain HTTP is handed to them as it is. A socket needs a tunnel.
  const [forRequests, forSockets] = withoutWarnings(() =>
    [false, true].map((proxyTunnel) => new undici.EnvHttpProxyAgent({ ...route, proxyTunnel })),
  );
  undici.setGlobalDispatcher(forRequests);
  class TunnelledSocket extends undici.WebSocket {
    constructor(url: string, protocols: string[]) {
      super(url, { protocols, dispatcher: forSockets });
    }
  }
  Object.assign(globalThis, { fetch: undici.fetch, WebSocket: TunnelledSocket });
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

/** The lower-case spelling comes first, as in curl. */
function variable(name: string): string {
  return (process.env[name.toLowerCase()] || process.env[name] || "").trim();
}

function proxyIn(name: string): string {
  const given = variable(name);
  if (!given) return "";
  const address = given.includes("://") ? given : `http://${given}`;
  if (/^https?:/i.test(address) && URL.canParse(address)) return address;
  // The value is not repeated, since it may hold a password.
  console.error(`battleship: ${name} is ignored, since it is not an http or https address such as http://proxy:3128.`);
  return "";
}

/** undici 6 prints that its agent is experimental, which a player can do nothing about. */
function withoutWarnings<T>(work: () => T): T {
  const { emitWarning } = process;
  process.emitWarning = (): void => {};
  try {
    return work();
  } finally {
    process.emitWarning = emitWarning;
  }
}
