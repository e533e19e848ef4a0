// Two servers on one folder would each decide commands for the same game. A server proves that it is alive by listening
// on a socket in the folder, which ends the moment that the server does, however it dies.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const ATTEMPTS = 4;
const ANSWER_MS = 2000;

/**
 * Holds the current folder until this process ends, or throws with what its holder says of itself.
 * Names are relative because a socket's path may have only about 100 bytes.
 */
export async function lockCurrentFolder(describe: () => string): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    // Each server announces itself before it looks, so of two that start together at least one sees the other.
    const own = `server-${randomBytes(8).toString("hex")}.lock`;
    const release = await announce(own, describe);
    const others = readdirSync(".").filter((name) => /^server-\w+\.lock$/.test(name) && name !== own);
    const holder = (await Promise.all(others.map(ask))).find(Boolean);
    if (!holder) return;
    release();
    if (attempt === ATTEMPTS)
      throw new Error(
        `${process.cwd()} is in use by another server (${holder}). Stop that one, or choose another folder with --data.`,
      );
    await sleep(Math.random() * 200);
  }
}

async function announce(name: string, describe: () => string): Promise<() => void> {
  const server = createServer((socket) => socket.on("error", () => {}).end(describe())).unref();
  // The lock appears only once it answers, or it could be taken for a dead server's.
  const draft = `${name}.new`;
  await once(server.listen(process.platform === "win32" ? addressOf(name) : draft), "listening");
  if (process.platform === "win32") writeFileSync(name, "");
  else renameSync(draft, name);
  const path = resolve(name);
  const release = (): void => {
    process.off("exit", release);
    rmSync(path, { force: true });
    server.close();
  };
  process.on("exit", release);
  return release;
}

/** What a lock's server says of itself. The lock of one that has died is removed. */
async function ask(name: string): Promise<string | undefined> {
  const socket = connect(addressOf(name));
  try {
    const [answer] = await once(socket, "data", { signal: AbortSignal.timeout(ANSWER_MS) });
    return String(answer);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== "ECONNREFUSED" && code !== "ENOENT") return `it holds ${name}, and does not answer`;
    rmSync(name, { force: true });
    return undefined;
  } finally {
    socket.destroy();
  }
}

function addressOf(name: string): string {
  return process.platform === "win32" ? `\\\\.\\pipe\\battleship-${name}` : name;
}
