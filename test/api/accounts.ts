// Players and their tournaments, for tests that speak to the Worker.
import { runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, onTestFinished } from "vitest";
import { sleep } from "../support/examples.ts";
import { ADMIN, ok, seatOf, send } from "./harness.ts";

export function playerOf(handle, key) {
  const call = (method, path, body, retryKey) => send(method, `/v1${path}`, body, { token: key, key: retryKey });
  const read = (path) => ok(call("GET", path));
  return {
    ...{ handle, key, call, read },
    object: () => env.PLAYERS.getByName(handle.toLowerCase()),
    create: async (body, retryKey) => seatOf(await ok(call("POST", "/games", body, retryKey))),
    join: async ({ game, invite }) => seatOf(await ok(call("POST", `/games/${game.id}/join`, { invite }))),
    games: async () => (await read("/me/games")).games,
    results: async () => (await read("/me/results?limit=100")).results,
    rating: async (preset = "classic") => (await read("/me")).player.ratings[preset],
  };
}

let registered = 0;

/** Storage is shared by a file's tests, so each handle is numbered. */
export async function register(name = "Ada", more = {}) {
  const handle = `${name}-${registered++}`;
  return playerOf(handle, (await ok(send("POST", "/v1/players", { handle, ...more }))).key);
}

export const asOperator = (method, path, body) => send(method, `/v1${path}`, body, ADMIN);

/** A user of the operator's app, with a new short-lived key. */
export async function signIn(userId, body = {}) {
  const { key, player } = await ok(asOperator("PUT", `/admin/users/${encodeURIComponent(userId)}`, body));
  return playerOf(player.handle, key);
}

export async function socketOf({ key }) {
  const { webSocket } = await send("GET", "/v1/me/socket", undefined, {
    headers: { upgrade: "websocket", "sec-websocket-protocol": `battleship.v1, bearer.${key}` },
  });
  const heard = [];
  webSocket.addEventListener("message", ({ data }) => heard.push(JSON.parse(data)));
  const closed = new Promise((resolve) => webSocket.addEventListener("close", ({ code }) => resolve(code)));
  webSocket.accept();
  return { heard, closed };
}

/** Gives the objects of these classes a CREATE_KEY for one test. The settings of a request reach only the Worker. */
export function closeServerFor(...classes) {
  for (const { prototype } of classes) {
    const { guard } = prototype;
    prototype.guard = function (work) {
      this.env = { ...env, CREATE_KEY: "door" };
      return guard.call(this, work);
    };
    onTestFinished(() => void delete prototype.guard);
  }
}

export async function ratedPair(host, guest, body = {}) {
  const seat = await host.create({ opponent: "human", rated: true, ...body });
  return [seat, await guest.join(seat)];
}

export function tournamentOf({ tournament: { id }, invite }) {
  const path = `/tournaments/${id}`;
  return {
    ...{ id, invite, path },
    object: () => env.TOURNAMENTS.get(env.TOURNAMENTS.idFromString(id)),
    by: (player, action, body = action === "join" ? { invite } : {}) => player.call("POST", `${path}/${action}`, body),
    view: async () => (await ok(send("GET", `/v1${path}`))).tournament,
    results: async (query = "limit=100") => ok(send("GET", `/v1${path}/results?${query}`)),
  };
}

export async function organize(organizer, entrants, body = {}) {
  const cup = tournamentOf(await ok(organizer.call("POST", "/tournaments", { name: "Cup", games: 2, ...body })));
  for (const entrant of entrants) await ok(cup.by(entrant, "join"));
  return cup;
}

export const readPuzzle = async ({ puzzle, preset, day }) =>
  (await ok(send("GET", `/v1/puzzles/${puzzle}/${preset}/${day}`))).puzzle;

/** Fires at each cell in turn, and gives the game as it then is. */
export async function fireAt(seat, cells) {
  let { game } = seat;
  for (const at of cells) if (game.status === "playing") ({ game } = await ok(seat.fire(at)));
  return game;
}

export const DUEL_CELLS = [..."12345"].flatMap((row) => [..."ABCDE"].map((col) => col + row));

/** Wins a solo game of `duel`. */
export const sinkAll = (seat) => fireAt(seat, DUEL_CELLS);

export const rowsIn = (object, query) =>
  runInDurableObject(object, (_, { storage }) => storage.sql.exec(query).toArray());

export const stateOf = async (object) => JSON.parse((await rowsIn(object, "SELECT json FROM state"))[0].json);

export const tablesOf = (object) =>
  rowsIn(object, "SELECT name, sql FROM sqlite_master WHERE name NOT LIKE '\\_%' ESCAPE '\\'");

/** Rings an object's alarm now, and says whether one was set. */
export const ring = (object) => runDurableObjectAlarm(object);

/** Like `vi.waitFor`, which would move a clock that a test has set. */
export async function soon(read, expected) {
  for (let tries = 0; ; tries++) {
    const value = await read();
    try {
      expect(value).toMatchObject(expected);
      return value;
    } catch (error) {
      if (tries === 500) throw error;
    }
    await sleep(20);
  }
}
