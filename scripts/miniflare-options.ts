import { unstable_readConfig } from "wrangler";
import type { WorkerDescription } from "../src/gateway/options.ts";

export const wranglerConfig = unstable_readConfig({ config: "wrangler.toml" });

/** What wrangler.toml says of the Worker, in Miniflare's terms. */
export function describeWorker(): WorkerDescription {
  const { compatibility_date, compatibility_flags, durable_objects } = wranglerConfig;
  const objects: { name: string; class_name: string }[] = durable_objects.bindings;
  return {
    compatibilityDate: String(compatibility_date),
    compatibilityFlags: compatibility_flags,
    durableObjects: Object.fromEntries(
      objects.map(({ name, class_name }) => [name, { className: class_name, useSQLite: true }]),
    ),
  };
}

/** Options for a Miniflare on loopback that runs that Worker. The caller adds the script. */
export function workerOptions(): WorkerDescription & { readonly host: string; readonly cf: false } {
  return { host: "127.0.0.1", cf: false, ...describeWorker() };
}
