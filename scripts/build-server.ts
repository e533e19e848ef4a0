// Builds what `battleship serve` and the testing kit run: the gateways in front of the Worker, and workerd's configuration.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { getMimeType } from "hono/utils/mime";
import type { PageList, WorkerDescription } from "../src/gateway/options.ts";
import { OPERATOR_SETTINGS } from "../src/platform/operator.ts";
import { bundle, keepApart } from "./bundle.ts";
import { describeWorker, wranglerConfig } from "./miniflare-options.ts";

const GATEWAYS = ["gateway", "test-gateway"];

export async function buildServer(): Promise<void> {
  const entryPoints = [...GATEWAYS, "test-worker"].map((name) => `src/gateway/${name}.ts`);
  await bundle(
    { entryPoints, outdir: "dist/server", minify: true, external: ["cloudflare:workers"] },
    keepApart("worker"),
  );
  const worker = describeWorker();
  writeFileSync("dist/server/worker.json", JSON.stringify(worker));
  writeFileSync("dist/server/test-worker-main.js", mainModule("test-worker.js", "default", worker));
  for (const name of GATEWAYS) writeFileSync(`dist/server/${name}.capnp`, workerdConfig(`${name}.js`, worker));
}

/** It names a class's folder and seeds its ids, so it is part of the stored format. */
function uniqueKeyOf(className: string): string {
  return `-${className}`;
}

/** Exports a gateway's entry points, and each class of object as that gateway hosts it. */
function mainModule(gateway: string, entryPoints: string, { durableObjects }: WorkerDescription): string {
  return [
    `import * as worker from "./worker.js";`,
    `import { hostObject } from "./${gateway}";`,
    `export { ${entryPoints} } from "./${gateway}";`,
    ...Object.entries(durableObjects).map(
      ([binding, { className }]) =>
        `export const ${className} = hostObject(worker.${className}, "${binding}", "${uniqueKeyOf(className)}");`,
    ),
  ].join("\n");
}

/** The same Worker as wrangler.toml describes. The folders and the address are given on the command line. */
function workerdConfig(gateway: string, worker: WorkerDescription): string {
  const objects = Object.entries(worker.durableObjects).map(([binding, { className }]) => ({ binding, className }));
  const json = (value: unknown): string => JSON.stringify(JSON.stringify(value));
  const bindings = [
    ...objects.map(({ binding, className }) => `(name = "${binding}", durableObjectNamespace = "${className}")`),
    ...[...OPERATOR_SETTINGS, "SERVE_OPTIONS"].map((name) => `(name = "${name}", fromEnvironment = "${name}")`),
    `(name = "RATE", json = ${json(wranglerConfig.ratelimits[0].simple)})`,
    `(name = "PAGE_LIST", json = ${json(listPages("dist/public"))})`,
    `(name = "PAGE_FILES", service = "pages")`,
    `(name = "DATA_FILES", service = "data")`,
    `(name = "OPEN_FILES", service = "open-files")`,
    `(name = "PUBLIC_NETWORK", service = "public-network")`,
    `(name = "ANY_NETWORK", service = "any-network")`,
  ];
  const namespaces = objects.map(
    ({ className }) => `(className = "${className}", uniqueKey = "${uniqueKeyOf(className)}", enableSql = true)`,
  );
  return `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (
  sockets = [(name = "http", http = (), service = "battleship")],
  services = [
    (name = "data", disk = (writable = true)),
    (name = "pages", disk = ()),
    (name = "open-files", disk = ()),
    (name = "public-network", network = (allow = ["public"], tlsOptions = (trustBrowserCas = true))),
    (name = "any-network", network = (allow = ["public", "private"], tlsOptions = (trustBrowserCas = true))),
    (name = "battleship", worker = (
      modules = [
        (name = "main.js", esModule = ${JSON.stringify(mainModule(gateway, "default, outbound", worker))}),
        (name = "${gateway}", esModule = embed "${gateway}"),
        (name = "worker.js", esModule = embed "worker.js")
      ],
      compatibilityDate = "${worker.compatibilityDate}",
      compatibilityFlags = ${JSON.stringify(worker.compatibilityFlags)},
      durableObjectStorage = (localDisk = "data"),
      durableObjectNamespaces = [${namespaces.join(", ")}],
      globalOutbound = (name = "battleship", entrypoint = "outbound"),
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
      const own = rules.filter((rule) => {
        const [pattern] = rule.split(/\s/);
        return pattern.endsWith("*") ? path.startsWith(pattern.slice(0, -1)) : path === pattern;
      });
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
