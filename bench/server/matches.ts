import { Battleship, type CreateRequest, type PlayerClient, type Seated } from "../../src/client/index.ts";
import { emptyGrid, untriedCells } from "../../src/domain/board/grid.ts";
import { parseFleet } from "../../src/domain/fleet/fleet.ts";
import { PRESETS } from "../../src/domain/rules/presets.ts";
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
  readonly path: string;
  /** In the order in which the seats fire. */
  readonly tokens: readonly string[];
  /** Resolves when both players have been told. */
  shoot(shot: number): Promise<unknown>;
  concede(): Promise<unknown>;
  close(): void;
  /** Throws unless exactly `shots` counted. */
  finish(shots: number): Promise<void>;
}

/** All that a race needs, and all that another server's match can do. */
export type RacedMatch = Pick<Match, "shoot" | "finish">;

/** A plain socket is a lean one whose client compresses nothing. */
export type Transport = "socket" | "lean socket" | "plain socket" | "HTTP";

/** A new game with both seats taken, by `players` or else anonymously. Both sides get the request's fleet. */
export async function seatPair(
  url: string,
  request: CreateRequest,
  players?: readonly PlayerClient[],
): Promise<[host: Seated, guest: Seated]> {
  const api = new Battleship({ url });
  const host = await (players?.[0] ?? api).create({ opponent: "human", ...request });
  return [host, await (players?.[1] ?? api).join(host.game.id, { invite: String(host.invite), fleet: request.fleet })];
}

export async function apiMatch(
  url: string,
  transport: Transport,
  request: CreateRequest = {},
  players?: readonly PlayerClient[],
): Promise<Match> {
  const [host, guest] = await seatPair(url, { fleet: FLEET, ...request }, players);
  return match(
    `${url}/v1/games/${host.game.id}`,
    guest.game.turn === 0 ? [host.token, guest.token] : [guest.token, host.token],
    transport,
    guest.game.version,
  );
}

/** `padding` is JSON that the floor adds to each message. */
export async function floorMatch(url: string, transport: Transport, padding?: string): Promise<Match> {
  const path = `${url}/v1/games/${crypto.randomUUID()}`;
  if (padding) await fetch(path, { method: "PUT", body: padding });
  return match(path, ["a", "b"], transport);
}

/** `version` is the game's before the first shot. The floor has none. */
async function match(path: string, tokens: readonly string[], transport: Transport, version?: number): Promise<Match> {
  const query = transport === "lean socket" || transport === "plain socket" ? "?updates=lean" : "";
  const lines = await Promise.all(
    tokens.map((token) => Line.open(`${path}/socket${query}`, token, transport !== "plain socket")),
  );
  async function shootByHttp(shot: number, key: string): Promise<void> {
    const headers = { authorization: `Bearer ${tokens[shot % 2]}`, "idempotency-key": key };
    const status = await post(`${path}/shots`, JSON.stringify({ at: cellOfShot(shot) }), headers);
    if (status !== 200) throw new Error(`A shot was answered with ${status}.`);
  }
  function close(): void {
    for (const { socket } of lines) socket.close(1000);
  }
  return {
    path,
    tokens,
    shoot(shot) {
      const key = crypto.randomUUID();
      const told = lines.map((line) => line.hears(shot + 1));
      if (transport === "HTTP") told.push(shootByHttp(shot, key));
      else lines[shot % 2].socket.send(JSON.stringify({ type: "fire", at: cellOfShot(shot), key, id: shot }));
      return Promise.all(told);
    },
    concede() {
      lines[0].socket.send('{"type":"concede"}');
      return lines[0].hears(lines[0].received + 1);
    },
    async finish(shots) {
      for (const { received, last } of lines) {
        const counted = version === undefined || last.game?.version === version + shots;
        if (received !== shots || !counted) throw new Error("An update was lost or refused.");
      }
      close();
    },
    close,
  };
}

export async function playShots(match: RacedMatch, from: number, to: number): Promise<void> {
  for (let shot = from; shot < to; shot++) await match.shoot(shot);
}
