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

const CONSOLE = `<link rel="stylesheet" href="/admin.css"><meta name="robots" content="noindex">`;
const HEADS: Record<string, string> = { docs: VIEWER, admin: CONSOLE };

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
for (const [name, title] of Object.entries({ ...PAGES, admin: "Console · Battleship" })) {
  const fields: Record<string, string> = { name, title, head: HEADS[name] ?? "" };
  writeFileSync(
    `${PUBLIC}/${name}.html`,
    readFileSync(`${SITE}/page.html`, "utf8").replace(/<!--(\w+)-->|\$(\w+)/g, (_, slot, word) => fields[slot ?? word]),
  );
}

const options = { outdir: PUBLIC, minify: true };
const site = { ...options, tsconfig: "src/web/tsconfig.json" };
// Other sites load these two, so each is one file that imports no other at once.
await bundleEmbed(PUBLIC);
await bundle({ ...options, entryPoints: { client: "src/client/index.ts" } });
await bundle({
  ...site,
  entryPoints: Object.fromEntries(Object.keys(PAGES).map((name) => [name, `${SITE}/pages/${name}.tsx`])),
  splitting: true,
  chunkNames: "chunks/[name]-[hash]",
});
// The console shares no chunk with the pages, so that it adds nothing to what a player downloads.
await bundle({ ...site, entryPoints: [`${SITE}/pages/admin.tsx`] });
await bundle({ ...site, entryPoints: [`${SITE}/notices/service-worker.ts`], format: "iife" });
await build({
  ...options,
  entryPoints: { site: `${SITE}/styles/site.css`, admin: `${SITE}/console/console.css` },
  bundle: true,
});
