/** What `battleship serve` tells the gateway. */
export interface GatewayOptions {
  /** The origin that people use, where a proxy stands in between. */
  readonly publicUrl?: string;
  readonly trustedProxies: readonly string[];
  readonly limitsRate: boolean;
  readonly log: boolean;
  /** How many files the process may have open, if that is known. */
  readonly fileLimit?: number;
}

/** By path: a file of the pages, and the headers that it is served with. */
export type PageList = Readonly<
  Record<string, { readonly file: string; readonly headers: Readonly<Record<string, string>> }>
>;

/** Where the testing kit's gateway takes a number of seconds to move its clock on by. */
export const ADVANCE_PATH = "/testing/advance";
/** A hundred years, which is as long as a server can keep a game. */
export const MAX_ADVANCE_SECONDS = 36_500 * 86_400;

/** What wrangler.toml says of the Worker. The build writes it to dist/server/worker.json, since the package has no TOML. */
export interface WorkerDescription {
  readonly compatibilityDate: string;
  readonly compatibilityFlags: string[];
  /** By the name of the binding. */
  readonly durableObjects: Record<string, { className: string; useSQLite: true }>;
}
