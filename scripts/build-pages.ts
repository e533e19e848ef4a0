// Builds the Worker's static assets into dist/public.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { bundle, bundleEmbed } from "./bundle.ts";

const PUBLIC = "dist/public";
const SITE = "src/web/site";
const VIEWER_FILES = [
  "swagger-ui-bundle.js",
  "swagger-ui-bundle.js.LICENSE.txt",
  "swagger-ui.css",
  "LICENSE",
  "NOTICE",
];
const VIEWER = `<link rel="stylesheet" href="/swagger-ui/swagger-ui.css"><script defer src="/swagger-ui/swagger-ui-bundle.js"></script>`;

/** Each has a script of its name under pages/. */
const PAGES = {
  index: "Battleship",
  puzzle: "Today’s puzzle · Battleship",
  account: "Your handle · Battleship",
  player: "Player · Battleship",
  leaderboard: "Leaderboards · Battleship",
  tournament: "Tournaments · Battleship",
  docs: "API reference · Battleship",
};

rmSync(`${PUBLIC}/chunks`, { recursive: true, force: true });
cpSync(`${SITE}/static`, PUBLIC, { recursive: true });
for (const file of VIEWER_FILES) cpSync(`node_modules/swagger-ui-dist/${file}`, `${PUBLIC}/swagger-ui/${file}`);
for (const [name, title] of Object.entries(PAGES)) {
  const fields: Record<string, string> = { name, title, head: name === "docs" ? VIEWER : "" };
  writeFileSync(
    `${PUBLIC}/${name}.html`,
    readFileSync(`${SITE}/page.html`, "utf8").replace(/<!--(\w+)-->|\$(\w+)/g, (_, slot, word) => fields[slot ?? word]),
  );
}

const options = { outdir: PUBLIC, minify: true };
// Other sites load these two, so each is one file that imports no other at once.
await bundleEmbed(PUBLIC);
await bundle({ ...options, entryPoints: { client: "src/client/index.ts" } });
await bundle({
  ...options,
  entryPoints: Object.fromEntries(Object.keys(PAGES).map((name) => [name, `${SITE}/pages/${name}.tsx`])),
  splitting: true,
  chunkNames: "chunks/[hash]",
  tsconfig: "src/web/tsconfig.json",
});
await build({ ...options, entryPoints: [`${SITE}/styles/site.css`], bundle: true });
