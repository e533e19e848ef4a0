import { once } from "node:events";
import { createServer } from "node:net";
import { networkInterfaces } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { operatorSettings } from "../../platform/operator.ts";
import { stopSignal } from "../signals.ts";
import { keepAdminKey } from "./admin-key.ts";
import { prepareFolder, removeEmptyDatabases } from "./data-folder.ts";
import { lockCurrentFolder } from "./lock.ts";
import { openFileLimit, type Runtime, type RuntimeOptions, startRuntime, withPort } from "./runtime.ts";

export interface ServeOptions {
  readonly host: string;
  readonly port: number;
  readonly data: string;
  readonly publicUrl?: string;
  readonly trustProxy?: readonly string[];
  readonly log?: boolean;
}

const RESTART_PAUSE_MS = 250;
/** A runtime that dies this often in a minute is left to whoever supervises the server. */
const MAX_RESTARTS = 5;
const ADVISED_FILES = 8192;
const RAISE_FILES = "Raise the limit on open files with ulimit -n 65536, or LimitNOFILE=65536 under systemd.";

/** Runs until the process is stopped, or throws if the runtime will not stay up. */
export async function serve({ host, port, data, publicUrl, trustProxy = [], log }: ServeOptions): Promise<void> {
  void stopSignal().then(process.exit);
  operatorSettings(process.env);

  const folder = resolve(data);
  let url = "";
  prepareFolder(folder);
  process.chdir(folder);
  await lockCurrentFolder(() => `process ${process.pid}, ${url ? `at ${url}` : "which is starting"}`);
  await checkAddress(host, port);
  removeEmptyDatabases(folder);

  const keyFile = process.env.ADMIN_KEY?.trim() ? undefined : join(folder, "admin-key");
  const isPrivate = ["127.0.0.1", "::1"].includes(host) && !publicUrl && trustProxy.length === 0;
  const fileLimit = openFileLimit();
  const options = {
    host,
    port,
    data: folder,
    settings: { ...process.env, ...(keyFile && { ADMIN_KEY: keepAdminKey(keyFile) }) },
    publicUrl,
    trustedProxies: trustProxy,
    limitsRate: !isPrivate,
    log,
    fileLimit,
  };
  const runtime = await startRuntime(options);
  const [first, ...others] = reachableAt(host).map((address) => `http://${withPort(address, runtime.port)}`);
  url = first;
  const banner = [
    `Battleship is at ${url}`,
    ...[...others, ...(publicUrl ? [publicUrl] : [])].map((address) => `It is also at ${address}`),
    `Games are kept in ${folder}`,
    `The console is at ${publicUrl ?? url}/admin and its key is in ${keyFile ?? "ADMIN_KEY"}`,
    "Press Ctrl-C to stop.",
  ];
  console.log(banner.join("\n"));
  if (fileLimit !== undefined && fileLimit < ADVISED_FILES)
    console.error(
      `battleship: ${fileLimit} open files hold only about ${Math.floor(fileLimit / 8)} busy games. ${RAISE_FILES}`,
    );
  await supervise(runtime, { ...options, port: runtime.port });
}

async function supervise(first: Runtime, options: RuntimeOptions): Promise<never> {
  let restarts: number[] = [];
  for (let runtime = first; ; runtime = await startRuntime(options)) {
    const cause = await runtime.ended;
    // Ctrl-C reaches the runtime too, and this process has gone by the end of the pause.
    await sleep(RESTART_PAUSE_MS);
    const report = `The runtime stopped (${cause}).${/too many open files/i.test(cause) ? ` ${RAISE_FILES}` : ""}`;
    restarts = [...restarts.filter((time) => time > Date.now() - 60_000), Date.now()];
    if (restarts.length > MAX_RESTARTS)
      throw new Error(`${report} That is ${restarts.length} times in a minute, so the server gives up.`);
    console.error(`battleship: ${report} Starting it again; no stored game is lost.`);
  }
}

/** The runtime's own message for a busy port is a stack trace. */
async function checkAddress(host: string, port: number): Promise<void> {
  const probe = createServer().listen(port, host);
  await once(probe, "listening").catch(({ code }: NodeJS.ErrnoException) => {
    if (code !== "EADDRINUSE" && code !== "EACCES")
      throw new Error(`${host} is not an address of this machine. Choose another with --host.`);
    throw new Error(`Port ${port} is ${code === "EACCES" ? "not available" : "in use"}. Choose another with --port.`);
  });
  await once(probe.close(), "close");
}

/** The addresses to tell people, which for "all of them" are this machine's own. */
function reachableAt(host: string): string[] {
  if (host !== "0.0.0.0" && host !== "::") return [host];
  const own = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
  return [
    ...own.filter(({ family, internal }) => family === "IPv4" && !internal).map(({ address }) => address),
    "127.0.0.1",
  ];
}
