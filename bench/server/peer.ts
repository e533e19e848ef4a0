import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import type { Server } from "../../src/cli/serve/private-server.ts";
import { cellOfShot, FLEET_CELLS, type RacedMatch } from "./matches.ts";

const FOLDER = resolve("bench/server/peer");

interface PeerSocket {
  emit(event: string, ...args: unknown[]): void;
  once(event: string, listener: (matchId: string, state: { _stateID: number }) => void): void;
  close(): void;
}

export async function launchPeer(...store: string[]): Promise<Server> {
  if (!existsSync(`${FOLDER}/node_modules`)) execFileSync("npm", ["ci", "--ignore-scripts"], { cwd: FOLDER });
  const env = { ...process.env, NODE_ENV: "production" };
  const child = fork(`${FOLDER}/server.cjs`, store, { env, execArgv: [] });
  child.on("exit", () => {
    if (!child.killed) throw new Error("boardgame.io stopped.");
  });
  const [port] = await once(child, "message");
  return { url: `http://127.0.0.1:${port}`, stop: async () => void child.kill() };
}

/** Speaks boardgame.io's wire protocol directly, so that its client's reducer is not counted against it. */
export async function peerMatch(url: string): Promise<RacedMatch> {
  const lobby = async (path: string, body: object): Promise<Record<string, string>> => {
    const init = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
    return (await fetch(`${url}/games/battleship/${path}`, init)).json();
  };
  const { io } = createRequire(`${FOLDER}/`)("socket.io-client");
  const { matchID } = await lobby("create", { numPlayers: 2, setupData: { cells: FLEET_CELLS } });
  const players: { playerID: string; credentials: string; socket: PeerSocket }[] = [];
  for (const playerID of ["0", "1"]) {
    const { playerCredentials: credentials } = await lobby(`${matchID}/join`, { playerID, playerName: playerID });
    const socket: PeerSocket = io(`${url}/battleship`, { transports: ["websocket"], forceNew: true });
    socket.emit("sync", matchID, playerID, credentials, 2);
    await new Promise((synced) => socket.once("sync", synced));
    players.push({ playerID, credentials, socket });
  }

  let counted = 0;
  return {
    async shoot(shot) {
      const { playerID, credentials, socket } = players[shot % 2];
      const action = { type: "MAKE_MOVE", payload: { type: "fire", args: [cellOfShot(shot)], playerID, credentials } };
      const told = players.map(
        (player) => new Promise<number>((heard) => player.socket.once("update", (_, state) => heard(state._stateID))),
      );
      socket.emit("update", action, shot, matchID, playerID);
      counted = Math.min(...(await Promise.all(told)));
    },
    async finish(shots) {
      if (counted !== shots) throw new Error("boardgame.io lost a move.");
      for (const { socket } of players) socket.close();
    },
  };
}
