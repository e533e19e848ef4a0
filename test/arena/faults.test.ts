import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { battleship } from "../support/command.ts";
import { useFolder } from "../support/folder.ts";

const folder = useFolder();
let bots = 0;

function python(body) {
  const path = join(folder, `bot${bots++}.py`);
  writeFileSync(path, `import json, os, subprocess, sys, time\n${body}\n`);
  return path;
}

/** A bot that plays properly, and does `each` before every answer. */
const playing = (each, first = "") =>
  python(`${first}
for line in sys.stdin:
    request = json.loads(line)
    ${each}
    print("random" if request["type"] == "place" else json.dumps({"at": divmod(len(request["shots"]), 10)}))`);

const arena = (bot, ...more) =>
  battleship(["arena", bot, "easy", "medium", "--games", "8", "--json", ...more], { ADMIN_KEY: "secret" });
const rowOf = ({ out }, name) => JSON.parse(out).standings.find((row) => row.name.startsWith(name));

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // A container may have nothing that reaps orphans.
    return !existsSync("/proc") || !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

test.each([
  ["hangs", "timeout", playing(`if request.get("shots"): time.sleep(600)`), /--move-ms/],
  ["exits", "crashed", python(`sys.exit("no luck")`), /no luck/],
  ["floods its output with lines", "illegal", python(`while True: print("random")`), /standard output/i],
  ["floods its output with one line", "illegal", python(`while True: sys.stdout.write("x" * 65536)`), /16 KiB/],
  [
    "stops reading its input",
    "timeout",
    python(`input(); print("random"); input(); print("A1"); time.sleep(600)`),
    /Request/,
  ],
  ["fires twice at a cell", "illegal", playing(`if request["type"] == "fire": print("A1"); continue`), /A1/],
])("a bot that %s loses its own games by %s, and nothing else", async (_, kind, bot, explanation) => {
  const run = await arena(bot, "--move-ms", "200", "--jobs", "1").finish();
  expect([run.code, run.err]).toEqual([0, expect.stringMatching(explanation)]);
  const faults = { timeout: 0, crashed: 0, illegal: 0 };
  expect(rowOf(run, "bot")).toMatchObject({ played: 16, wins: 0, faults: { ...faults, [kind]: 10 } });
  for (const level of ["easy", "medium"]) expect(rowOf(run, level)).toMatchObject({ played: 16, faults });
});

test("a flood on standard error is no fault, and the operator's secrets are not inherited", async () => {
  const run = await arena(
    playing(`sys.stderr.write("x" * 100000)`, `assert "ADMIN_KEY" not in os.environ`),
    "--move-ms",
    "10000",
  ).finish();
  expect([run.err, rowOf(run, "bot").faults]).toEqual(["", { timeout: 0, crashed: 0, illegal: 0 }]);
});

test.each([
  ["the end", "pass", undefined, 0],
  ["a fault", "sys.exit()", undefined, 0],
  ["Ctrl-C", "time.sleep(600)", "SIGINT", 130],
])("a bot's children are ended at %s", async (_, each, signal, code) => {
  const pids = join(folder, `pids${bots}`);
  const fork = `print(subprocess.Popen(["sleep", "600"], stdout=subprocess.DEVNULL).pid, file=open(${JSON.stringify(pids)}, "a"), flush=True)`;
  const run = arena(playing(each, fork), "--move-ms", "20000", "--jobs", "1");
  await vi.waitFor(() => expect(readFileSync(pids, "utf8")).toMatch(/\d\n/), 20_000);
  if (signal) run.child.kill(signal);
  const ended = await run.finish();
  expect([ended.code, JSON.parse(ended.out).mode]).toEqual([code, "round-robin"]);
  await vi.waitFor(
    () => expect(readFileSync(pids, "utf8").trim().split("\n").map(Number).filter(isRunning)).toEqual([]),
    5000,
  );
});

test("a bot is told of its last game against the same opponent, and of no other", async () => {
  const log = join(folder, "log");
  await arena(playing("pass"), "--jobs", "1", "--move-ms", "10000", "--log", log).finish();
  const requests = readFileSync(log, "utf8")
    .match(/\{"type":"place".*/g)
    .map(JSON.parse);
  expect(requests.flatMap(({ previous }, nth) => (previous ? [] : [nth]))).toEqual([0, 8]);
  expect(requests[1].previous).toMatchObject({
    won: expect.any(Boolean),
    ships: { length: 5 },
    shots: expect.any(Array),
  });
});
