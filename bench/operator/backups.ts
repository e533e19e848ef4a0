// How a backup and a restore grow with the server. Run it under `ulimit -n 1024` to hold `serve` to that limit too.
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { statSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { BackupFile, type StoredObject, writeBackup } from "../../src/cli/backup/file.ts";
import { Battleship, playGame } from "../../src/client/node.ts";
import { printTable } from "../figures.ts";
import { Serve } from "../serve.ts";
import { medium } from "../server/bots.ts";
import { runtimeUnder, scratchFolder } from "../server/runtime.ts";
import { inParallel, transfer, withWorker } from "./servers.ts";

const SIZES = (process.env.BENCH_GAMES ?? "2000,20000").split(",").map(Number);

async function measure(
  verb: "backup" | "restore",
  file: string,
  server: Serve,
  url: string,
  games: number,
): Promise<number[]> {
  const start = performance.now();
  const { child, succeeded } = transfer(verb, file, url);
  const peak = { command: 0, server: 0 };
  while ((await Promise.race([succeeded, sleep(500)])) === undefined) {
    const kilobytes = execFileSync("sh", ["-c", `ps -o rss= -p ${child.pid} || true`], { encoding: "utf8" });
    peak.command = Math.max(peak.command, Number(kilobytes));
    peak.server = Math.max(peak.server, runtimeUnder(server.pid).kilobytes);
  }
  if (!(await succeeded)) throw new Error(`The ${verb} failed.`);
  const seconds = (performance.now() - start) / 1000;
  return [seconds, games / seconds, peak.command / 1024, peak.server / 1024].map(Math.round);
}

/** Plays a few games, and then repeats their rooms in the file under new ids. Playing them all would take an hour. */
async function makeBackup(file: string, games: number): Promise<void> {
  await withWorker({}, async (url) => {
    const api = new Battleship({ url });
    await inParallel(16, async () => playGame((await api.create({ level: "easy" })).seat, medium));
    await sleep(500);
    await transfer("backup", file, url).succeeded;
  });
  const sample = new BackupFile(file, await open(file));
  const objects: StoredObject[] = await Readable.from(sample.objects(() => true)).toArray();
  const rooms = objects.filter(({ kind }) => kind === "game");
  async function* repeated(): AsyncGenerator<StoredObject> {
    for (let n = 0; n < games; n++) yield { ...rooms[n % rooms.length], id: randomBytes(32).toString("hex") };
    yield* objects.filter(({ kind }) => kind !== "game");
  }
  await writeBackup(file, (await sample.check()).release, repeated());
  await sample.close();
}

export async function backups(): Promise<void> {
  const table: (string | number)[][] = [];
  for (const games of SIZES) {
    const [file, server] = [join(scratchFolder(), "all.backup"), new Serve()];
    await makeBackup(file, games);
    const url = await server.start();
    table.push(["Restore", games, ...(await measure("restore", file, server, url, games))]);
    server.kill();
    await server.start();
    table.push(["Backup", games, ...(await measure("backup", file, server, url, games))]);
    const copy = new BackupFile(file, await open(file));
    const { count } = await copy.check().finally(() => copy.close());
    if (count < games) throw new Error(`The backup has only ${count} objects.`);
    console.log(`${games} games: ${Math.round(statSync(file).size / games)} bytes each in the file`);
    server.kill();
  }
  printTable(
    "Finished classic games, under serve",
    ["", "Games", "Seconds", "Games a second", "The command's MB", "The server's MB"],
    table,
  );
}
