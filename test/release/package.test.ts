import { execSync } from "node:child_process";
import { appendFileSync, cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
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

  test("the arena measures the packaged starters, and writes its report", () => {
    const starters = ["py", "mjs"].map((kind) => `node_modules/battleship-api/bots/starter.${kind}`).join(" ");
    const out = run(
      `npx battleship arena ${starters} hard --measure --games 20 --move-ms 10000 --json --report report.html`,
      app,
    );
    expect(JSON.parse(out).standings.map(({ wins }) => wins)).toEqual([20, 20, 20]);
    expect(readFileSync(join(app, "report.html"), "utf8")).toContain("starter.py");
  });

  test("the exports are exactly those promised", () => {
    const list = (entry) =>
      run(`node -e 'import("battleship-api/${entry}").then((m) => console.log(Object.keys(m).join(" ")))'`, app).trim();
    expect(["client", "bot", "element", "testing", "domain"].map(list)).toEqual([
      "Battleship BattleshipError PHRASES playGame verify verifyWebhook",
      "chooseShots reviewGame",
      "BattleshipGame STRINGS",
      "startServer workerOptions",
      "PRESETS blankGame decide decideTimeout evolve formatBoard formatCell outcomeOf parseCell parseFleet randomFleet resolveSettings untriedCells viewOf",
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

  test("without its optional packages the client works, and a command that needs workerd says so", async () => {
    const light = join(scratch, "light");
    mkdirSync(light);
    writeFileSync(join(light, "package.json"), '{"type": "module"}');
    run(`npm install --prefer-offline --omit=optional "${tarball()}"`, light);
    expect(existsSync(join(light, "node_modules/workerd"))).toBe(false);
    const command = (...args) => launch("node_modules/.bin/battleship", args, { cwd: light }).finish("concede\n");
    for (const args of [["serve", "--port", "0"], ["play"]])
      expect(await command(...args)).toMatchObject({ code: 1, err: expect.stringContaining("--include=optional") });
    expect(await command("play", "--name", "Ada", "--random", "--url", await serveFrom(app))).toMatchObject({
      code: 0,
    });
  });

  test("the package has the settings that a mounting Worker copies", () => {
    expect(readFileSync(join(app, "node_modules/battleship-api/wrangler.toml"), "utf8")).toContain("DIRECTORY");
  });

  test("a bot plays its player's games", async () => {
    expect(await runExample(example("bot.ts", "me.play("), await serveFrom(app))).toEqual({
      code: 0,
      err: "",
      out: "One game played.\n",
    });
  });

  test("the rules run without a server", async () => {
    expect(await runExample(example("rules.ts", "resolveSettings("), "")).toMatchObject({
      err: "",
      out: expect.stringMatching(/^ {2}A B C D E F G H\n1 ~ ~[\s\S]*\n2 ~ [X-] ~/),
    });
  });

  async function mount(path, overrides) {
    const options = { entryPoints: [path], bundle: true, format: "esm", external: ["cloudflare:*"], write: false };
    const miniflare = new Miniflare({
      ...workerOptions(),
      ...overrides,
      modules: true,
      script: buildSync(options).outputFiles[0].text,
    });
    onTestFinished(() => miniflare.dispose());
    return (await miniflare.ready).origin;
  }

  function plainWorker() {
    writeFileSync(
      join(app, "own-worker.ts"),
      `import api, { type Env } from "battleship-api/worker";
       export { Directory, GameRoom, Ladder, Lobby, Player, Puzzle, Tournament } from "battleship-api/worker";
       export default {
         fetch: (request, env, context) =>
           request.url.includes("/v1/") ? api.fetch(request, env, context) : new Response("My own site"),
       } satisfies ExportedHandler<Env>;`,
    );
    return join(app, "own-worker.ts");
  }

  test.each([
    ["another Worker", plainWorker, ""],
    ["a Hono app, under a prefix", () => example("mounted.ts", "app.mount"), "/battleship"],
  ])("the API mounts in %s", async (_, write, prefix) => {
    const url = await mount(write());
    expect(await (await fetch(url)).text()).toBe("My own site");
    const api = new Battleship({ url: url + prefix });
    expect((await (await api.create()).seat.fire("A1")).replies).toHaveLength(1);
    expect((await api.openApi()).servers).toEqual([{ url: prefix || "/" }]);
  });

  test("a Worker written for release 0.1, with its two objects, still plays", async () => {
    writeFileSync(join(app, "old.ts"), 'export { default, GameRoom, Lobby } from "battleship-api/worker";');
    const { GAMES, LOBBIES } = workerOptions().durableObjects;
    const api = new Battleship({ url: await mount(join(app, "old.ts"), { durableObjects: { GAMES, LOBBIES } }) });
    expect((await (await api.create()).seat.fire("A1")).replies).toHaveLength(1);
    await expect(api.register({ handle: "Ada" })).rejects.toMatchObject({ code: "not_configured" });
  });

  test("a Worker written for release 0.2, with its five objects, keeps its players", async () => {
    const classes = "GameRoom, Ladder, Lobby, Player, Tournament";
    writeFileSync(join(app, "old.ts"), `export { default, ${classes} } from "battleship-api/worker";`);
    const { PUZZLES: _, DIRECTORY: __, ...durableObjects } = workerOptions().durableObjects;
    const api = new Battleship({ url: await mount(join(app, "old.ts"), { durableObjects }) });
    await (await api.register({ handle: "Ada" })).me.create({ rated: true });
    await expect(api.create({ puzzle: "daily" })).rejects.toMatchObject({ code: "not_configured" });
  });

  describe("the testing kit", () => {
    const save = (file, language, marker) =>
      writeFileSync(join(app, file), codeBlock("docs/testing.md", language, marker));
    const node = (...args) => launch(process.execPath, args, { cwd: app }).finish();
    const passes = (text) => ({ code: 0, out: expect.stringMatching(text) });
    const VITEST = ["node_modules/vitest/vitest.mjs", "run", "--no-color"];
    // The test tools are linked from the checkout, which saves installing them.
    beforeAll(() => {
      for (const tool of ["vitest", "miniflare", "@cloudflare/vitest-pool-workers"])
        symlinkSync(resolve("node_modules", tool), join(app, "node_modules", tool));
    });

    test("runs under node:test", async () => {
      save("timeout.test.js", "js", "node:test");
      expect(await node("--test", "timeout.test.js")).toMatchObject(passes(/pass 1/));
    });

    test("binds in Miniflare", async () => {
      save("bound.js", "js", "dispatchFetch");
      expect(await node("bound.js")).toMatchObject(passes(/^{"ok":true}/));
    });

    test("binds in Cloudflare's pool for Vitest", async () => {
      save("pool.config.js", "js", "cloudflareTest");
      writeFileSync(
        join(app, "pool.test.js"),
        `import { env } from "cloudflare:workers";
         import { expect, test } from "vitest";
         test("creates", async () => expect((await env.API.fetch("http://api/v1/games", { method: "POST" })).status).toBe(201));`,
      );
      expect(await node(...VITEST, "--testTimeout=60000", "--config=pool.config.js", "pool")).toMatchObject(
        passes(/1 passed/),
      );
    });
  });

  test("the tournament guide leads to final standings", async () => {
    const env = { ...process.env, XDG_CONFIG_HOME: join(scratch, "keys") };
    function step(marker, values) {
      const script = codeBlock("docs/tournaments.md", "sh", marker).replace(
        /SERVER|LINK|NAME|0\.0\.0\.0/g,
        (word) => values[word],
      );
      // Stopping the shell must stop its last command.
      return launch("bash", ["-ec", script.replace(/^npx/m, "exec npx")], { cwd: app, env });
    }
    const [SERVER] = await step("battleship serve", { "0.0.0.0": "127.0.0.2 --port 0" }).says(/http:\S+/);
    const [LINK] = (await step("tournament create", { SERVER }).finish()).out.match(/http\S+invite=\w+/);
    const bots = [];
    for (const NAME of ["ada", "bob"]) {
      bots.push(step("battleship bot", { LINK, NAME }));
      await bots.at(-1).says(/Entered in Class of spring/);
    }
    await step("tournament start", { LINK }).finish();
    expect(await Promise.all(bots.map(({ ended }) => ended))).toEqual([0, 0]);
    await step("tournament show", { LINK }).finish();
    const rows = readFileSync(join(app, "standings.csv"), "utf8")
      .trim()
      .split("\n")
      .slice(1)
      .map((row) => row.split(","));
    expect(rows.map(([, name, , , played]) => `${name} ${played}`).sort()).toEqual(["ada 20", "bob 20", "medium 20"]);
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
    writeFileSync(
      join(app, "kit.ts"),
      'import { startServer } from "battleship-api/testing"; (await startServer({ settings: { ADMIN_KEY: "k" } })).api.create();',
    );
    check("", example("rules.ts", "resolveSettings("), example("bot.ts", "me.play("), "element.ts", "kit.ts");
    const workersTypes = resolve("node_modules/@cloudflare/workers-types/index.d.ts");
    const passing = 'app.all("/v1/*", (c) => api.fetch(c.req.raw, c.env, c.executionCtx));';
    appendFileSync(example("hono.ts", "app.mount"), passing);
    cpSync("examples/chat/worker.ts", join(app, "chat.ts"));
    check("--lib es2023 --skipLibCheck", workersTypes, plainWorker(), "hono.ts", "chat.ts");
    writeFileSync(
      join(app, "wrong.ts"),
      'import { Battleship } from "battleship-api/client"; new Battleship({ url: "" }).create({ level: "nice" });',
    );
    expect(() => check("", "wrong.ts")).toThrow(expect.objectContaining({ stdout: expect.stringContaining('"nice"') }));
  });
});
