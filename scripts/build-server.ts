// Builds what `battleship serve` runs: the deployable Worker, the gateway in front of it, and workerd's configuration.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { getMimeType } from "hono/utils/mime";
import { unstable_readConfig } from "wrangler";
import type { PageList } from "../src/gateway/options.ts";
import { OPERATOR_SETTINGS } from "../src/platform/operator.ts";
import { bundle, keepApart } from "./bundle.ts";

export async function buildServer(): Promise<void> {
  await bundle({ entryPoints: ["src/gateway/gateway.ts"], outdir: "dist/server", minify: true }, keepApart("worker"));
  writeFileSync("dist/server/workerd.capnp", workerdConfig());
}

/** The same Worker as wrangler.toml describes. The folders and the address are given on the command line. */
function workerdConfig(): string {
  const { compatibility_date, compatibility_flags, durable_objects, ratelimits } = unstable_readConfig({
    config: "wrangler.toml",
  });
  const objects: { name: string; class_name: string }[] = durable_objects.bindings;
  const json = (value: unknown): string => JSON.stringify(JSON.stringify(value));
  const bindings = [
    ...objects.map(({ name, class_name }) => `(name = "${name}", durableObjectNamespace = "${class_name}")`),
    ...[...OPERATOR_SETTINGS, "SERVE_OPTIONS"].map((name) => `(name = "${name}", fromEnvironment = "${name}")`),
    `(name = "RATE", json = ${json(ratelimits[0].simple)})`,
    `(name = "PAGE_LIST", json = ${json(listPages("dist/public"))})`,
    `(name = "PAGE_FILES", service = "pages")`,
    `(name = "OPEN_FILES", service = "open-files")`,
  ];
  // The key names the folder and seeds the ids, so it is part of the stored format.
  const namespaces = objects.map(
    ({ class_name }) => `(className = "${class_name}", uniqueKey = "-${class_name}", enableSql = true)`,
  );
  return `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (
  sockets = [(name = "http", http = (), service = "battleship")],
  services = [
    (name = "data", disk = (writable = true)),
    (name = "pages", disk = ()),
    (name = "open-files", disk = ()),
    (name = "battleship", worker = (
      modules = [(name = "gateway.js", esModule = embed "gateway.js"), (name = "worker.js", esModule = embed "worker.js")],
      compatibilityDate = "${compatibility_date}",
      compatibilityFlags = ${JSON.stringify(compatibility_flags)},
      durableObjectStorage = (localDisk = "data"),
      durableObjectNamespaces = [${namespaces.join(", ")}],
      bindings = [
        ${bindings.join(",\n        ")}
      ]
    ))
  ]
);
`;
}

function listPages(folder: string): PageList {
  const rules = readFileSync(`${folder}/_headers`, "utf8")
    .split(/^(?=\/)/m)
    .filter((rule) => rule.startsWith("/"));
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => file !== "_headers" && statSync(`${folder}/${file}`).isFile());
  return Object.fromEntries(
    files.map((file) => {
      const path = `/${file.replace(/(^index)?\.html$/, "")}`;
      const own = rules.filter((rule) => [path, "/*"].includes(rule.split(/\s/)[0]));
      const headers = {
        "Content-Type": getMimeType(file) ?? "text/plain; charset=utf-8",
        "Cache-Control": "public, max-age=0, must-revalidate",
        ETag: `"${createHash("sha256")
          .update(readFileSync(`${folder}/${file}`))
          .digest("hex")
          .slice(0, 32)}"`,
        ...Object.fromEntries(
          [...own.join("").matchAll(/^ +([\w-]+): (.*)$/gm)].map(([, name, value]) => [name, value]),
        ),
      };
      return [path, { file, headers }];
    }),
  );
}
