import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

/** What each folder of `src` may import, beside itself. A `type:` prefix allows types alone. */
const ALLOWED = {
  domain: [],
  bot: ["domain"],
  protocol: ["domain", "zod", "zod-openapi"],
  platform: ["domain", "protocol", "type:objects", "@noble"],
  objects: ["domain", "bot", "protocol", "platform", "cloudflare"],
  http: ["domain", "protocol", "platform", "type:objects", "hono", "type:zod"],
  client: ["domain", "type:protocol"],
  web: ["client", "domain"],
  cli: ["client", "domain", "node", "miniflare", "ws"],
};

const sourcesIn = (folder) => readdirSync(`src/${folder}`, { recursive: true }).filter((file) => file.endsWith(".ts"));

test.each(Object.entries(ALLOWED))("src/%s keeps to its imports", (folder, allowed) => {
  const strays = sourcesIn(folder).flatMap((file) => {
    const path = `src/${folder}/${file}`;
    const imports = readFileSync(path, "utf8").matchAll(
      /^(?:import|export) (type )?[^;]*?from "(.+)";|import\("(.+?)"\)/gm,
    );
    return [...imports].flatMap(([, typeOnly, specifier = "", dynamic = ""]) => {
      const from = specifier + dynamic;
      if (from.endsWith("package.json")) return [];
      const target = from.startsWith(".")
        ? new URL(from, `file:///${path}`).pathname.split("/")[2]
        : from.split(/[/:]/)[0];
      const fine = target === folder || allowed.includes(target) || (typeOnly && allowed.includes(`type:${target}`));
      return fine ? [] : [`${path} imports ${from}`];
    });
  });
  expect(sourcesIn(folder).length).toBeGreaterThan(0);
  expect(strays).toEqual([]);
});

test.each(["domain", "bot"])("src/%s takes time and chance as arguments", (folder) => {
  const code = sourcesIn(folder).map((file) =>
    readFileSync(`src/${folder}/${file}`, "utf8").replace(/\/\*\*[\s\S]*?\*\//g, ""),
  );
  expect(code.join()).not.toMatch(/Date\.now|new Date\(\)|Math\.random|crypto\./);
});
