import { execSync } from "node:child_process";
import { appendFileSync, cpSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { buildSync } from "esbuild";
import { Miniflare } from "miniflare";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { workerOptions } from "../../scripts/miniflare-options.ts";
import { Battleship } from "../../src/client/index.ts";
import { launch } from "../support/command.ts";
import { codeBlock } from "../support/docs.ts";
import { useFolder } from "../support/folder.ts";

const scratch = useFolder();
const run = (command, cwd) => execSync(command, { cwd, encoding: "utf8", stdio: "pipe" });

function tarball() {
  return join(scratch, run(`npm pack --ignore-scripts --silent --pack-destination "${scratch}"`).trim());
}

/** A repository of the files as they are now, committed or not. */
function gitUrl() {
  const repository = join(scratch, "repository");
  const files = run("git ls-files --cached --others --exclude-standard").trim().split("\n");
  for (const file of files.filter(existsSync)) cpSync(file, join(repository, file));
  run("git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm test", repository);
  return `git+file://${repository}`;
}

async function serveFrom(app) {
  const server = launch("node_modules/.bin/battleship", ["serve", "--port", "0"], { cwd: app });
  return (await server.says(/http:\S+/))[0];
}

describe.each([
  ["tarball", tarball],
  ["git", gitUrl],
])("installed from %s", (name, source) => {
  const app = join(scratch, name);
  beforeAll(() => {
    mkdirSync(app);
    writeFileSync(join(app, "package.json"), '{"type": "module"}');
    run(`npm install --prefer-offline "${source()}"`, app);
  }, 240_000);

  test("battleship serve serves the API and the pages", async () => {
    const url = await serveFrom(app);
    expect((await (await new Battleship({ url }).create()).seat.fire("A1")).shots).toHaveLength(1);
    for (const path of [
      "/",
      "/docs",
      "/embed.js",
      "/client.js",
      "/swagger-ui/swagger-ui-bundle.js",
      "/v1/openapi.json",
    ]) {
      expect([path, (await fetch(url + path)).status]).toEqual([path, 200]);
    }
  });

  test("the exports are exactly those promised", () => {
    const list = (entry) =>
      run(`node -e 'import("battleship-api/${entry}").then((m) => console.log(Object.keys(m).join(" ")))'`, app).trim();
    expect(["client", "bot", "element", "domain"].map(list)).toEqual([
      "Battleship BattleshipError playGame verify",
      "chooseShots reviewGame",
      "BattleshipGame",
      "PRESETS blankGame decide decideTimeout evolve formatBoard formatCell parseCell parseFleet randomFleet resolveSettings untriedCells viewOf",
    ]);
  });
});

describe("the docs' examples, against the installed package", () => {
  const app = join(scratch, "tarball");
  const example = (file, marker) => {
    writeFileSync(join(app, file), codeBlock("docs/package.md", "ts", marker));
    return join(app, file);
  };
  const runExample = (path, url) => {
    const [{ text }] = buildSync({ entryPoints: [path], write: false }).outputFiles;
    return launch(process.execPath, ["--input-type=module", "-e", text.replace("http://localhost:8787", url)], {
      cwd: app,
    }).finish();
  };

  test("the client and the computer play a game", async () => {
    expect(await runExample(example("client.ts", "new Battleship("), await serveFrom(app))).toMatchObject({
      err: "",
      out: expect.stringMatching(/^[01] sunk true\n$/),
    });
  });

  test("the rules run without a server", async () => {
    expect(await runExample(example("rules.ts", "resolveSettings("), "")).toMatchObject({
      err: "",
      out: expect.stringMatching(/^ {2}A B C D E F G H\n1 ~ ~[\s\S]*\n2 ~ [X-] ~/),
    });
  });

  async function mount(path) {
    const options = { entryPoints: [path], bundle: true, format: "esm", external: ["cloudflare:*"], write: false };
    const miniflare = new Miniflare({
      ...workerOptions(),
      modules: true,
      script: buildSync(options).outputFiles[0].text,
    });
    onTestFinished(() => miniflare.dispose());
    return (await miniflare.ready).origin;
  }

  test.each([
    ["another Worker", "ExportedHandler", ""],
    ["a Hono app, under a prefix", "app.mount", "/battleship"],
  ])("the API mounts in %s", async (_, marker, prefix) => {
    const url = await mount(example("mounted.ts", marker));
    expect(await (await fetch(url)).text()).toBe("My own site");
    const api = new Battleship({ url: url + prefix });
    expect((await (await api.create()).seat.fire("A1")).replies).toHaveLength(1);
    expect((await api.openApi()).servers).toEqual([{ url: prefix || "/" }]);
  });

  test("the declarations check them, and catch a mistake", () => {
    const check = (flags, ...files) =>
      run(
        `node "${resolve("node_modules/typescript/bin/tsc")}" --noEmit --strict --module nodenext ${flags} ${files.join(" ")}`,
        app,
      );
    writeFileSync(
      join(app, "element.ts"),
      'import "battleship-api/element"; document.createElement("battleship-game").start();',
    );
    check("", example("client.ts", "new Battleship("), example("rules.ts", "resolveSettings("), "element.ts");
    const workersTypes = resolve("node_modules/@cloudflare/workers-types/index.d.ts");
    const passing = 'app.all("/v1/*", (c) => api.fetch(c.req.raw, c.env, c.executionCtx));';
    appendFileSync(example("hono.ts", "app.mount"), passing);
    check("--lib es2023 --skipLibCheck", workersTypes, example("own-worker.ts", "ExportedHandler"), "hono.ts");
    writeFileSync(
      join(app, "wrong.ts"),
      'import { Battleship } from "battleship-api/client"; new Battleship({ url: "" }).create({ level: "nice" });',
    );
    expect(() => check("", "wrong.ts")).toThrow(expect.objectContaining({ stdout: expect.stringContaining('"nice"') }));
  });
});
