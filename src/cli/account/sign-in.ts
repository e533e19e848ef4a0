import { randomUUID } from "node:crypto";
import { BattleshipError, type PlayerClient } from "../../client/node.ts";
import { HANDLE, handleInKey, sameHandle } from "../../competition/handles.ts";
import { quote } from "../../domain/format/text.ts";
import { UsageError } from "../arguments.ts";
import { connect } from "../connect.ts";
import { lastServer, loggedInAs, savedKey, saveKey } from "./key-store.ts";

/** A player whose key a server has accepted. */
export interface SignedInPlayer {
  readonly url: string;
  readonly handle: string;
  readonly key: string;
  readonly me: PlayerClient;
}

export function parseHandle(input: string): string {
  const handle = input.trim().replace(/^@/, "");
  if (HANDLE.test(handle)) return handle;
  throw new UsageError(
    `A handle is 3 to 24 of A-Z, a-z, 0-9, _ and -${handleInKey(handle) ? ", and that is a key" : `, not ${quote(input)}`}.`,
  );
}

/** The server that was given, or else the one last logged in to. */
export function serverOf(url: string | undefined): string {
  const server = url ?? lastServer();
  if (server) return server;
  throw new UsageError("Say which server with --url, or log in to one with battleship login.");
}

/** The key that is saved for this handle, or else BATTLESHIP_KEY unless that is another handle's. */
export function keyFor(url: string, handle: string | undefined): string | undefined {
  const fromEnvironment = process.env.BATTLESHIP_KEY?.trim() || undefined;
  if (handle === undefined) return fromEnvironment;
  return (
    savedKey(url, handle)?.key ?? (sameHandle(handleInKey(fromEnvironment ?? ""), handle) ? fromEnvironment : undefined)
  );
}

/** Whoever is logged in on a server, or has their key in BATTLESHIP_KEY. */
export async function currentAccount(url: string, handle = loggedInAs(url)): Promise<SignedInPlayer | undefined> {
  const key = keyFor(url, handle);
  return key === undefined ? undefined : signInWithKey(url, key);
}

export async function requireAccount(url: string, handle?: string): Promise<SignedInPlayer> {
  const account = await currentAccount(url, handle);
  if (account) return account;
  throw new UsageError(
    `This needs a handle on ${url}. Get one with: battleship login ${handle ?? "HANDLE"} --url ${url}`,
  );
}

/** Checks a key with the server. */
export async function signInWithKey(url: string, key: string): Promise<SignedInPlayer> {
  if (!handleInKey(key))
    throw new UsageError(
      "That is not a player's key. One looks like bsp_handle.0123…, with 32 digits and letters at its end.",
    );
  const me = connect(url).signIn(key);
  try {
    return { url, key, me, handle: (await me.profile()).player.handle };
  } catch (error) {
    if (!(error instanceof BattleshipError && error.code === "unauthorized")) throw error;
    const detail = `${url} does not know this key of ${handleInKey(key)}. If it has been replaced, enter the new one with: battleship login --url ${url}`;
    throw new BattleshipError({ ...error, detail });
  }
}

/** Signs in as a handle, and registers it if it is new to the server, as every handle is once a server's data has been emptied. */
export async function signInOrRegister(
  url: string,
  handle: string,
  bot: boolean,
): Promise<SignedInPlayer & { readonly isNew?: true }> {
  const known = keyFor(url, handle);
  const api = connect(url);
  if (known !== undefined && (await api.player(handle).catch((error: BattleshipError) => error.code !== "not_found")))
    return signInWithKey(url, known);

  const retryKey = savedKey(url, handle)?.retryKey ?? randomUUID();
  saveKey({ url, handle, key: known, retryKey });
  const { key, player, me } = await api
    .register({ handle, bot }, { idempotencyKey: retryKey })
    .catch((error: BattleshipError) => {
      const advice: Record<string, string> = {
        handle_taken: `The handle ${handle} is taken on ${url}. Choose another, or if it is yours, enter its key with: battleship login --url ${url}`,
        unauthorized: `${url} admits new players only with its create key. Put that in the environment variable CREATE_KEY.`,
      };
      throw advice[error.code] ? new BattleshipError({ ...error, detail: advice[error.code] }) : error;
    });
  saveKey({ url, handle: player.handle, key });
  return { url, handle: player.handle, key, me, isNew: true };
}
