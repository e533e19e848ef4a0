import { open } from "node:fs/promises";
import { Presets, SingleBar } from "cli-progress";
import type { Command } from "commander";
import { BattleshipError } from "../../client/node.ts";
import { isTemporary } from "../../client/transport/retry.ts";
import { escapeUnprintable, plural } from "../../domain/format/text.ts";
import { parseServer, UsageError } from "../arguments.ts";
import { checkServer, clientOptions } from "../connect.ts";
import { BackupFile, writeBackup } from "./file.ts";
import { countObjects, dumpObjects, restoreObjects, type Server } from "./transfer.ts";

interface Flags {
  readonly url: string;
}

const KEY_HELP = "\nThe server's admin key is read from ADMIN_KEY in the environment.";
/** Nobody is waiting at a nightly backup, so it sits out a restart of the server. */
const PATIENT = { retries: 10, maxRetrySeconds: 30, timeoutSeconds: 60 };
const BAR = {
  format: "{bar} {percentage}%, {eta_formatted} left",
  barsize: 24,
  etaBuffer: 2000,
  clearOnComplete: true,
  linewrap: true,
};

const MAY_MISS =
  "If this server ran a release before 0.4, the backup may miss the games, players and tournaments that have not been used since that upgrade.";

export function addBackup(program: Command): void {
  program
    .command("backup")
    .summary("Copy a whole server into one file")
    .description(
      "Copies every game, player, rating, tournament and puzzle into FILE, while the server runs. FILE holds every secret.",
    )
    .argument("<FILE>", "An earlier backup there is replaced once the new one is whole")
    .requiredOption("--url <URL>", "The server", parseServer)
    .addHelpText("after", KEY_HELP)
    .action(backup);
}

export function addRestore(program: Command): void {
  program
    .command("restore")
    .summary("Load a backup into a new server")
    .description("Loads a backup into a server that has no games or players. If it is cut off, run it again.")
    .argument("<FILE>", "What battleship backup wrote")
    .requiredOption("--url <URL>", "The server", parseServer)
    .addHelpText("after", KEY_HELP)
    .action(restore);
}

async function backup(path: string, { url }: Flags): Promise<void> {
  const server = serverAt(url);
  const { version } = await checkServer(url);
  const { counts, complete } = await countObjects(server);
  const saved = { game: 0, player: 0, tournament: 0, ladder: 0, puzzle: 0, directory: 0 };
  const total = Object.values(counts).reduce((sum, count) => sum + count);
  await withProgress(total, (step) => {
    const objects = dumpObjects(server, (object) => {
      if (object) saved[object.kind]++;
      step();
    });
    return writeBackup(path, version, objects);
  });
  const what = (["game", "player", "tournament"] as const).map((kind) => plural(saved[kind], kind));
  console.log(escapeUnprintable(`Backed up ${new Intl.ListFormat("en-GB").format(what)} to ${path}.`));
  if (!complete) console.log(MAY_MISS);
}

async function restore(path: string, { url }: Flags): Promise<void> {
  const server = serverAt(url);
  const handle = await open(path).catch((error: NodeJS.ErrnoException) => {
    throw new UsageError(`Cannot read ${path}: ${error.code === "ENOENT" ? "there is no such file" : error.code}.`);
  });
  const file = new BackupFile(path, handle);
  const { id, release, createdAt, count } = await file.check();
  const { version } = await checkServer(url);
  if (version.localeCompare(release, "en", { numeric: true }) < 0)
    throw new Error(`The backup is from release ${release} and ${url} runs ${version}, so upgrade that server first.`);
  try {
    await withProgress(2 * count, (step) => restoreObjects(server, id, file, step));
  } catch (error) {
    if (!(error instanceof BattleshipError) || (!isTemporary(error) && error.code !== "allowance_spent")) throw error;
    throw new Error(`${error.message} Run the same command again to finish the restore.`, { cause: error });
  }
  await file.close();
  console.log(escapeUnprintable(`Restored the backup of ${createdAt} to ${url}.`));
}

function serverAt(url: string): Server {
  const token = process.env.ADMIN_KEY?.trim();
  if (token) return { client: { ...clientOptions(url), ...PATIENT }, token };
  throw new UsageError(
    "Put the server's admin key in ADMIN_KEY. battleship serve keeps it in the file admin-key of its folder.",
  );
}

/** The bar goes to standard error, and is drawn only if that is a terminal. */
async function withProgress(total: number, work: (step: () => void) => Promise<void>): Promise<void> {
  const bar = new SingleBar(BAR, Presets.shades_classic);
  bar.start(total, 0);
  await work(() => bar.increment()).finally(() => bar.stop());
}
