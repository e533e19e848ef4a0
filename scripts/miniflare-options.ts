import { unstable_readConfig } from "wrangler";

export interface WorkerOptions {
  readonly host: string;
  readonly cf: false;
  readonly compatibilityDate: string;
  readonly durableObjects: Readonly<Record<string, { className: string; useSQLite: true }>>;
}

/** What wrangler.toml says of the Worker, in Miniflare's terms and on loopback. The caller adds the script. */
export function workerOptions(): WorkerOptions {
  const { compatibility_date, durable_objects } = unstable_readConfig({ config: "wrangler.toml" });
  const objects: { name: string; class_name: string }[] = durable_objects.bindings;
  return {
    host: "127.0.0.1",
    cf: false,
    compatibilityDate: String(compatibility_date),
    durableObjects: Object.fromEntries(
      objects.map(({ name, class_name }) => [name, { className: class_name, useSQLite: true }]),
    ),
  };
}
