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
}
