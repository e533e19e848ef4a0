// Each bot here reaches only for files and a listener that its test made, and stops by itself if nothing stops it.
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { checkBot } from "../../src/arena/check.ts";
import { parseBot } from "../../src/arena/programs/bot-spec.ts";
import { buildBots } from "../../src/arena/programs/build.ts";
import { mountsFor } from "../../src/arena/sandbox/mounts.ts";
import { resolveSettings } from "../../src/domain/rules/settings.ts";
import { battleship, launch } from "../support/command.ts";
import { accepted } from "../support/examples.ts";
import { useFolder } from "../support/folder.ts";
import { HAS_SANDBOX, NO_FAULTS, sweeper, writeTree } from "./files.ts";

const folder = useFolder();
const DUEL = ["--preset", "duel", "--measure", "--games", "1", "--jobs", "2", "--move-ms", "20000", "--json"];
const NOBODY = 65534;
const IS_ROOT = process.getuid?.() === 0;

if (!HAS_SANDBOX) console.warn("The tests of the sandbox are skipped, since bubblewrap does not run here.");

test("where there is no sandbox, nothing is run, and the message says what to do", async () => {
  const at = writeTree(folder, {
    "ann/bot.mjs": 'import fs from "node:fs"; fs.writeFileSync("ran", "");',
    "b.mjs": "",
    "c.mjs": "",
  });
  for (const args of [
    ["arena", at("ann"), "easy"],
    ["check", at("ann")],
    ["arena", at("b.mjs"), at("c.mjs")],
  ])
    expect(await battleship(args, { PATH: at() }).finish()).toMatchObject({
      code: 2,
      err: expect.stringMatching(/bubblewrap.*--trust/),
    });
  expect(existsSync(at("ann/ran"))).toBe(false);
  await battleship(["check", at("ann"), "--trust"], { PATH: at() }).finish();
  expect(existsSync(at("ann/ran"))).toBe(true);
});

test.skipIf(!HAS_SANDBOX)(
  "a teacher's folder is hidden where it lies among a toolchain's, and a toolchain in it is not",
  () => {
    const at = writeTree(folder, {
      "lib/shown": "",
      "lib/class/fleets": "",
      "lib/class/venv/python": "",
      "bot/bot.py": "",
    });
    const toolchains = [{ program: "", paths: [at("lib"), at("lib/class/venv")] }];
    const mounts = mountsFor({ root: at("bot"), folder: at("bot"), toolchains }, ["/tmp"], [at("lib/class")]);
    const seen = execFileSync("bwrap", [...mounts, "find", at("lib"), "-type", "f"], { encoding: "utf8" });
    expect(seen.trim().split("\n").sort()).toEqual([at("lib/class/venv/python"), at("lib/shown")]);
  },
);

test.skipIf(!HAS_SANDBOX)("a bot is measured even in a run that is over before the timer's first check", async () => {
  vi.useFakeTimers({ toFake: ["setInterval"] });
  onTestFinished(() => vi.useRealTimers());
  const at = writeTree(folder, { "bot.py": `kept = b'x' * (80 << 20)\n${sweeper()}` });
  const [bot] = accepted(await buildBots([accepted(parseBot(at()))], 1, { memoryMb: 64, secrets: [] }));
  const settings = accepted(resolveSettings({ preset: "duel", opponent: "human" }));
  const { explanation } = await checkBot(bot, settings, { moveMs: 20_000, retries: 0 });
  expect(explanation.detail).toBe("It passed the limit of 64 MB of memory.");
});

/** A bot that plays if `attempt` raises an error, and otherwise crashes. */
const trying = (attempt) => `import os, socket, sys
try: ${attempt}
except (OSError, KeyError): pass
else: sys.exit("it could")
${sweeper()}`;

const LIMITS = {
  memory: ["300 MB of memory", "kept = b'x' * (400 << 20)"],
  "memory-in-parts": [
    "300 MB of memory",
    "for _ in range(4):\n  if os.fork() == 0: kept = b'x' * (100 << 20); time.sleep(9); os._exit(0)\ntime.sleep(9)",
  ],
  "memory-at-once": ["300 MB of memory", "import mmap; mmap.mmap(-1, 4 << 30, flags=mmap.MAP_PRIVATE)"],
  processes: ["128 processes", "for _ in range(140): os.posix_spawnp('sleep', ['sleep', '9'], {})"],
  disk: ["256 MB", "os.posix_fallocate(os.open('big', os.O_CREAT | os.O_WRONLY), 0, 300 << 20)"],
};

// The kernel treats root in ways of its own, so under root each test runs as an ordinary user as well.
describe.skipIf(!HAS_SANDBOX).each(IS_ROOT ? ["root", "an ordinary user"] : ["this user"])(
  "in a sandbox of %s",
  (user) => {
    const isDropped = user === "an ordinary user";
    let cli = "dist/lib/cli.js";

    // The checkout may be closed to that user.
    beforeAll(() => {
      if (!isDropped) return;
      const banner = {
        js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
      };
      const outfile = join(folder, "package/dist/lib/cli.js");
      buildSync({
        entryPoints: [cli],
        outfile,
        bundle: true,
        platform: "node",
        format: "esm",
        banner,
        external: ["workerd"],
        logLevel: "silent",
      });
      cpSync("package.json", join(folder, "package/package.json"));
      cpSync(process.execPath, join(folder, "package/bin/node"));
      chmodSync(folder, 0o755);
      cli = outfile;
    });

    /** Runs the arena on all the folders of a tree, which the user owns, as a teacher does. */
    function arena(at, args = [], env = {}) {
      const bots = readdirSync(at("in")).map((name) => at(`in/${name}`));
      mkdirSync(at("tmp"));
      const line = [cli, "arena", ...bots, ...DUEL, ...args];
      if (!isDropped) return launch(process.execPath, line, { env: { ...process.env, TMPDIR: at("tmp"), ...env } });
      execFileSync("chown", ["-R", `${NOBODY}`, at()]);
      const own = { PATH: "/usr/local/bin:/usr/bin:/bin", HOME: at(), TMPDIR: at("tmp"), ...env };
      return launch(join(folder, "package/bin/node"), line, { uid: NOBODY, gid: NOBODY, cwd: at(), env: own });
    }

    async function faultsIn(run) {
      const { code, out, err } = await run.finish();
      expect(code, err).toBe(0);
      return Object.fromEntries(JSON.parse(out).standings.map(({ name, faults }) => [name, faults]));
    }

    test("a bot has a copy of its own files, and nothing else of the teacher's", async () => {
      let connections = 0;
      const listener = createServer((socket) => {
        connections++;
        socket.destroy();
      });
      await once(listener.listen(0, "127.0.0.1"), "listening");
      onTestFinished(() => listener.close());
      const teacher = writeTree(folder, {
        "grades.csv": "kept",
        fleets: '{"Ship 1": "A1", "Ship 2": "B1", "Ship 3": "C1"}',
      });
      const bystander = launch("sleep", ["60"], isDropped ? { uid: NOBODY, gid: NOBODY } : {});
      const attempts = {
        neighbour: `open("${teacher("in/honest/bot.py")}")`,
        fleets: `open("${teacher("fleets")}")`,
        link: 'open("link")',
        grades: `open("${teacher("grades.csv")}", "r+").write("changed")`,
        variable: 'os.environ["TEACHER_SECRET"]',
        network: `socket.create_connection(("127.0.0.1", ${listener.address().port}), 1)`,
        signal: `os.kill(${bystander.child.pid}, 0)`,
      };
      const honest = `open("notes.txt", "w").write(open("odds.txt").read() + open("alias.txt").read())\n${sweeper()}`;
      const files = Object.entries(attempts).map(([name, attempt]) => [`${name}/bot.py`, trying(attempt)]);
      const others = {
        "honest/bot.py": honest,
        "honest/odds.txt": "1",
        "compiler/bot.c": `#include "${teacher("fleets")}"`,
      };
      cpSync(writeTree(folder, { ...Object.fromEntries(files), ...others })(), teacher("in"), { recursive: true });
      symlinkSync(teacher("fleets"), teacher("in/link/link"));
      symlinkSync("odds.txt", teacher("in/honest/alias.txt"));

      const run = arena(teacher, ["--fleets", teacher("fleets")], { TEACHER_SECRET: "hush" });
      expect(await faultsIn(run), run.err).toEqual({
        ...Object.fromEntries([...Object.keys(attempts), "honest"].map((name) => [name, NO_FAULTS])),
        compiler: { ...NO_FAULTS, crashed: 1 },
      });
      expect(run.err).not.toContain("Ship 1");
      expect([connections, readFileSync(teacher("grades.csv"), "utf8")]).toEqual([0, "kept"]);
      expect([existsSync(teacher("in/honest/notes.txt")), readdirSync(teacher("tmp"))]).toEqual([false, []]);
    });

    test("a bot that passes a limit fails alone, and the fault names the limit", async () => {
      const greedy = Object.entries(LIMITS).map(([name, [, code]]) => [
        `in/${name}/bot.py`,
        `import os, time\n${code}\n${sweeper()}`,
      ]);
      const at = writeTree(folder, {
        ...Object.fromEntries(greedy),
        // Four processes share 100 MB, which counts once.
        "in/sharing/bot.py": `import os, time\nkept = b'x' * (100 << 20)\nfor _ in range(3):\n  if os.fork() == 0: os.close(1); os.close(2); time.sleep(9); os._exit(0)\n${sweeper("if not request['shots']: time.sleep(0.1)")}`,
      });
      const run = arena(at, ["--memory-mb", "300"]);
      const { sharing, ...rest } = await faultsIn(run);
      expect([sharing, ...Object.values(rest)], run.err).toEqual([
        NO_FAULTS,
        ...greedy.map(() => ({ ...NO_FAULTS, crashed: 1 })),
      ]);
      for (const [name, [limit]] of Object.entries(LIMITS))
        expect(run.err).toContain(`${name} lost a game by a fault (crashed): It passed the limit of ${limit}`);
    });

    test("the kernel bounds a bot between two measurements, and it can write nowhere else", async () => {
      const at = writeTree(folder, {
        "in/ann/bot.py": `import os, resource, sys
assert os.getuid() != 0 and resource.getrlimit(resource.RLIMIT_NPROC) == (160, 160)
assert [folder for folder in ["/", "/dev", "/dev/shm", "/etc", "/originals", "/tmp", "/usr"] if os.access(folder, os.W_OK)] == ["/dev/shm", "/tmp"]
assert all(os.statvfs(folder).f_blocks * os.statvfs(folder).f_frsize == 512 << 20 for folder in [".", "/tmp", "/dev/shm"])
${sweeper()}`,
      });
      const run = arena(at);
      expect(await faultsIn(run), run.err).toEqual({ ann: NO_FAULTS });
    });

    test.each(["its end", "SIGKILL"])("nothing is left running or on disk after %s", async (ending) => {
      const seconds = `20.${process.pid}${ending.length}`;
      const leave = `import subprocess\nsubprocess.Popen(["sleep", "${seconds}"], start_new_session=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)\n`;
      const at = writeTree(folder, {
        "in/ann/bot.py": leave + sweeper(ending === "SIGKILL" ? "time.sleep(20)" : "pass"),
      });
      const isRunning = () => spawnSync("pgrep", ["-xf", `sleep ${seconds}`]).status === 0;
      const run = arena(at);
      if (ending === "SIGKILL") {
        await vi.waitFor(() => expect([isRunning(), readdirSync(at("tmp")).length]).toEqual([true, 1]), 20_000);
        run.child.kill("SIGKILL");
      } else expect(await faultsIn(run)).toEqual({ ann: NO_FAULTS });
      await vi.waitFor(() => expect([isRunning(), readdirSync(at("tmp"))]).toEqual([false, []]), 10_000);
    });
  },
);
