// The methods that a room keeps only for earlier releases, whose Workers and objects go on calling them until a deploy
// has replaced them. Each can go in the first release that no longer supports a deploy straight from the release that
// calls it. The old header in `shared/socket-request.ts` goes with those of release 0.1.
import type { BoardStyle } from "../../domain/format/text-board.ts";
import type { Pair, SeatIndex } from "../../domain/game/seat.ts";
import { accept } from "../../domain/result.ts";
import type { StoredSettings } from "../../domain/rules/settings.ts";
import { withGame } from "../../protocol/json.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { SeatChoice } from "../../protocol/requests.ts";
import type { GameReply, SeatReply } from "../../protocol/wire.ts";
import type { Match } from "../lobby/rpc.ts";
import { claimFor, hosting, hostReply, hostSecrets } from "../new-game.ts";
import { SocketObject } from "../shared/socket-object.ts";
import type { BoardRequest, Body, Drawing, GameSummary, NewGame, Opened, SeatTaker } from "./rpc.ts";

export abstract class RoomForOldReleases extends SocketObject {
  abstract open(takers: readonly SeatTaker[], start?: NewGame): Promise<CallResult<Opened>>;
  abstract summary(token: string | undefined): Promise<CallResult<GameSummary>>;
  abstract draw(token: string | undefined, seat: SeatIndex, request: BoardRequest): Promise<CallResult<Drawing>>;

  // Release 0.2 calls these two, and release 0.1 the second.

  glance(token: string | undefined): Promise<CallResult<GameSummary>> {
    return this.summary(token);
  }

  board(token: string | undefined, seat: SeatIndex, style?: BoardStyle): Promise<CallResult<Drawing>> {
    return this.draw(token, seat, { style });
  }

  // Release 0.1 opened games in these three ways.

  async create(settings: StoredSettings, request: SeatChoice): Body<SeatReply> {
    const secrets = hostSecrets(settings);
    return hostReply(secrets, await this.open(...hosting(settings, request, secrets)));
  }

  async seatMatched(token: string, request: SeatChoice, settings?: StoredSettings): Promise<CallResult<Match>> {
    const opened = await this.open([claimFor(request, token)], settings && { settings });
    if (!opened.ok) return opened;
    const { waiting, game } = opened.value;
    return accept({ id: this.ctx.id.toString(), waiting, body: withGame({ token, invite: null }, game) });
  }

  async continueFrom(from: {
    settings: StoredSettings;
    tokens: Pair<string | null>;
    seat: SeatIndex;
    player: SeatChoice;
  }): Body<GameReply> {
    const { settings, tokens, seat, player } = from;
    const opened = await this.open([{ ...player, tokenHash: String(tokens[seat]) }], { settings, tokens });
    return opened.ok ? accept(withGame({}, opened.value.game)) : opened;
  }
}
