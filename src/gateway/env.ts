import type { Env } from "../worker.ts";
import type { PageList } from "./options.ts";

export interface GatewayEnv extends Env {
  /** `GatewayOptions`, as JSON. */
  readonly SERVE_OPTIONS: string;
  readonly RATE: { readonly limit: number; readonly period: number };
  readonly PAGE_LIST: PageList;
  readonly PAGE_FILES: Fetcher;
  /** The folder that lists the runtime's own open files. */
  readonly OPEN_FILES: Fetcher;
  /** Connects only to public addresses, whatever a name resolves to. */
  readonly PUBLIC_NETWORK: Fetcher;
  readonly ANY_NETWORK: Fetcher;
}

/** A class of Durable Object, such as `GameRoom`. */
export type ObjectClass = new (state: DurableObjectState, env: GatewayEnv) => object;
