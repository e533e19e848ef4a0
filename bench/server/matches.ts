import { Battleship, type CreateRequest } from "../../src/client/index.ts";
import { parseFleet } from "../../src/domain/fleet.ts";
import { emptyGrid, untriedCells } from "../../src/domain/grid.ts";
import { PRESETS } from "../../src/domain/presets.ts";
import { Line, post } from "./wire.ts";

export const FLEET = { Carrier: "E1", Battleship: "A2", Destroyer: "C4", Submarine: "E7", "Patrol Boat": "I10" };

const { rules } = PRESETS.classic;
const parsed = parseFleet(FLEET, rules);
export const FLEET_CELLS =
  parsed.ok && typeof parsed.value !== "string" ? parsed.value.flatMap(({ cells }) => cells) : [];

/** Both seats fire through these in order. 80 each hit and sink ships, and stop short of the win. */
const CELLS = untriedCells(emptyGrid(rules));
export const SHOTS_PER_MATCH = 160;

export function cellOfShot(shot: number): string {
  return CELLS[shot >> 1];
}

/** A two-player game under load. */
export interface Match {
  /** Resolves when both players have been told. */
  shoot(shot: number): Promise<unknown>;
  /** Throws unless exactly `shots` counted. */
  finish(shots: number): Promise<void>;
}

export type Transport = "socket" | "HTTP";

export async function apiMatch(
  url: string,
  transport: Transport,
  request: CreateRequest = {},
): Promise<Match & { readonly path: string }> {
  const api = new Battleship({ url });
  const host = await api.create({ opponent: "human", fleet: FLEET, ...request });
  const guest = await api.join(host.game.id, { invite: String(host.invite), fleet: FLEET });
  const path = `${url}/v1/games/${host.game.id}`;
  return { path, ...(await match(path, [host.token, guest.token], transport, guest.game.version)) };
}

export function floorMatch(url: string, transport: Transport): Promise<Match> {
  return match(`${url}/v1/games/${crypto.randomUUID()}`, ["a", "b"], transport);
}

/** `version` is the game's before the first shot. The floor has none. */
async function match(path: string, tokens: readonly string[], transport: Transport, version?: number): Promise<Match> {
  const lines = await Promise.all(tokens.map((token) => Line.open(`${path}/socket`, token)));
  async function shootByHttp(shot: number, key: string): Promise<void> {
    const headers = { authorization: `Bearer ${tokens[shot % 2]}`, "idempotency-key": key };
    const status = await post(`${path}/shots`, JSON.stringify({ at: cellOfShot(shot) }), headers);
    if (status !== 200) throw new Error(`A shot was answered with ${status}.`);
  }
  return {
    shoot(shot) {
      const key = crypto.randomUUID();
      const told = lines.map((line) => line.hears(shot + 1));
      if (transport === "HTTP") told.push(shootByHttp(shot, key));
      else lines[shot % 2].socket.send(JSON.stringify({ type: "fire", at: cellOfShot(shot), id: shot, key }));
      return Promise.all(told);
    },
    async finish(shots) {
      for (const { socket, received, last } of lines) {
        const counted = version === undefined || JSON.parse(last).game.version === version + shots;
        if (received !== shots || !counted) throw new Error("An update was lost or refused.");
        socket.close(1000);
      }
    },
  };
}

export async function playShots(match: Match, from: number, to: number): Promise<void> {
  for (let shot = from; shot < to; shot++) await match.shoot(shot);
}
