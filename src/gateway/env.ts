import type { Env } from "../worker.ts";
import type { GatewayOptions, PageList } from "./options.ts";

export interface GatewayEnv extends Env {
  /** `GatewayOptions`, as JSON. */
  readonly SERVE_OPTIONS: string;
  readonly RATE: { readonly limit: number; readonly period: number };
  readonly PAGE_LIST: PageList;
  readonly PAGE_FILES: Fetcher;
  /** The folder that the objects are stored in. */
  readonly DATA_FILES: Fetcher;
  /** The folder that lists the runtime's own open files. */
  readonly OPEN_FILES: Fetcher;
  /** Connects only to public addresses, whatever a name resolves to. */
  readonly PUBLIC_NETWORK: Fetcher;
  readonly ANY_NETWORK: Fetcher;
}

/** A class of Durable Object, such as `GameRoom`. The runtime calls these methods only on those that take sockets. */
export type ObjectClass = new (
  state: DurableObjectState,
  env: GatewayEnv,
) => {
  alarm(): Promise<void>;
  fetch(request: Request): Promise<Response>;
  webSocketMessage(socket: WebSocket, data: string | ArrayBuffer): unknown;
  webSocketClose(socket: WebSocket, ...reasons: unknown[]): unknown;
  webSocketError(socket: WebSocket, ...reasons: unknown[]): unknown;
};

let options: GatewayOptions | undefined;

export function optionsOf(env: GatewayEnv): GatewayOptions {
  options ??= JSON.parse(env.SERVE_OPTIONS) as GatewayOptions;
  return options;
}
