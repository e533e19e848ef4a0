// What a room keeps only for release 0.1, whose Workers, lobbies and rooms go on calling it until a deploy has replaced
// them. This file, and the old header in `shared/socket-request.ts`, can go in the first release that no longer
// supports a deploy straight from 0.1.
import type { Pair, SeatIndex } from "../../domain/game/seat.ts";
import { accept } from "../../domain/result.ts";
import type { StoredSettings } from "../../domain/rules/settings.ts";
import { withGame } from "../../protocol/json.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { SeatRequest } from "../../protocol/requests.ts";
import type { GameReply, SeatReply } from "../../protocol/wire.ts";
import type { Match } from "../lobby/rpc.ts";
import { claimFor, hosting, hostReply, hostSecrets } from "../new-game.ts";
import { SocketObject } from "../shared/socket-object.ts";
import type { Body, NewGame, Opened, SeatTaker } from "./rpc.ts";

/** The three ways in which release 0.1 opened a game. Each is now a call of `open`. */
export abstract class RoomForRelease01 extends SocketObject {
  abstract open(takers: readonly SeatTaker[], start?: NewGame): Promise<CallResult<Opened>>;

  async create(settings: StoredSettings, request: SeatRequest): Body<SeatReply> {
    const secrets = hostSecrets(settings);
    return hostReply(secrets, await this.open(...hosting(settings, request, secrets)));
  }

  async seatMatched(token: string, request: SeatRequest, settings?: StoredSettings): Promise<CallResult<Match>> {
    const opened = await this.open([claimFor(request, token)], settings && { settings });
    if (!opened.ok) return opened;
    const { waiting, game } = opened.value;
    return accept({ id: this.ctx.id.toString(), waiting, body: withGame({ token, invite: null }, game) });
  }

  async continueFrom(from: {
    settings: StoredSettings;
    tokens: Pair<string | null>;
    seat: SeatIndex;
    player: SeatRequest;
  }): Body<GameReply> {
    const { settings, tokens, seat, player } = from;
    const opened = await this.open([{ ...player, tokenHash: String(tokens[seat]) }], { settings, tokens });
    return opened.ok ? accept(withGame({}, opened.value.game)) : opened;
  }
}
