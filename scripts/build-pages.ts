// Builds the Worker's static assets into dist/public.
import { cpSync } from "node:fs";
import { bundle } from "./bundle.ts";

const PUBLIC = "dist/public";
const VIEWER_FILES = [
  "swagger-ui-bundle.js",
  "swagger-ui-bundle.js.LICENSE.txt",
  "swagger-ui.css",
  "LICENSE",
  "NOTICE",
];

cpSync("src/web/site", PUBLIC, { recursive: true, filter: (path) => !path.endsWith(".ts") });
for (const file of VIEWER_FILES) cpSync(`node_modules/swagger-ui-dist/${file}`, `${PUBLIC}/swagger-ui/${file}`);

await bundle({
  entryPoints: {
    embed: "src/web/element/element.ts",
    client: "src/client/index.ts",
    home: "src/web/site/home.ts",
    docs: "src/web/site/docs.ts",
  },
  outdir: PUBLIC,
  minify: true,
});
