import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { useFolder } from "./support/folder.ts";

const scratch = useFolder();

/** The rules that the project's Biome settings find broken in these files. */
function lint(name, files) {
  const cwd = join(scratch, name);
  for (const [path, text] of Object.entries({ ...files, ".gitignore": "dist\n" })) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  cpSync("biome.json", join(cwd, "biome.json"));
  const { stderr } = spawnSync(
    process.execPath,
    [resolve("node_modules/@biomejs/biome/bin/biome"), "lint", "--colors=off"],
    {
      cwd,
      encoding: "utf8",
    },
  );
  return [...new Set(stderr.match(/(?<=lint\/\w+\/)\w+/g))];
}

test("the linter refuses a circle of types", () => {
  const using = (own, other) => `import type { ${other} } from "./${other}.ts";\nexport type ${own} = ${other}[];\n`;
  expect(lint("circle", { "src/domain/A.ts": using("A", "B"), "src/domain/B.ts": using("B", "A") })).toEqual([
    "noImportCycles",
  ]);
});

test.each([
  ["domain/a.ts", "../protocol/wire/games.ts", false],
  ["client/a.ts", "zod", false],
  ["http/a.ts", "../objects/game/log.ts", false],
  ["objects/lobby/a.ts", "../game/log.ts", false],
  ["objects/lobby/b.ts", "../game/rpc.ts", true],
])("src/%s may import %s: %s", (path, from, allowed) => {
  const code = `import type { A } from "${from}";\nexport type B = A;\n`;
  expect(lint(path, { [`src/${path}`]: code })).toEqual(allowed ? [] : ["noRestrictedImports"]);
});

test("every folder of src has its imports listed", () => {
  const listed = JSON.parse(readFileSync("biome.json", "utf8")).overrides.flatMap(({ includes }) => includes);
  const folders = readdirSync("src").filter((name) => !name.includes("."));
  expect(listed).toEqual(expect.arrayContaining(folders.map((name) => `src/${name}/**`)));
});

test.each(["domain", "computer", "competition"])("src/%s takes time and chance as arguments", (folder) => {
  const code = readdirSync(`src/${folder}`, { recursive: true })
    .filter((file) => file.endsWith(".ts"))
    .map((file) => readFileSync(`src/${folder}/${file}`, "utf8").replace(/\/\*\*[\s\S]*?\*\//g, ""));
  expect(code.join()).not.toMatch(/Date\.now|new Date\(\)|Math\.random|crypto\./);
});
