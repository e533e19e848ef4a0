// The typed client, `battleship-api/client`. It runs in browsers, Workers and Node.
//
// `Battleship` (battleship.ts) is the way in, and hands out a client for each thing on the server:
//   game/       one game from one seat: taking the seat, commands, `playGame`, links and the fair-play check
//   player/     one player: their list of games, and a loop that plays them all
//   webhook/    setting a game's or a player's webhook, and checking the messages that it brings
//   hall-client.ts, tournament-client.ts and operator-client.ts
// They all stand on transport/, which has the typed call to a route, retries, sockets and the `follow` loop.
//
// The element bundles transport/ and most of game/ under a tight budget, so calls that it does not need go elsewhere.
// node.ts is the entry for Node, and only adds a WebSocket.
export type { GameResult } from "../competition/game-result.ts";
export type { RatingView } from "../competition/rating.ts";
export type { PairingView, TournamentFormat, TournamentView } from "../competition/tournament.ts";
export type { CellInput } from "../domain/board/cell.ts";
export type { SalvoTotals } from "../domain/board/report.ts";
export type { FleetInput } from "../domain/fleet/fleet.ts";
export type { GameEvent, Shot } from "../domain/game/facts.ts";
export { PHRASES, type Phrase } from "../domain/game/phrases.ts";
export type { GameRecord, Review, ReviewedShot, SeatReview } from "../domain/game/record.ts";
export type { BoardView, GameView, SeatView, ShipView } from "../domain/game/view.ts";
export type { Preset } from "../domain/rules/presets.ts";
export type { Rules } from "../domain/rules/rules.ts";
export type { ServerReply } from "../protocol/replies.ts";
export type {
  CreateRequest,
  FireReply,
  GameReply,
  HintReply,
  JoinRequest,
  MatchRequest,
  Presence,
  ReadReply,
} from "../protocol/wire/games.ts";
export type * from "../protocol/wire/players.ts";
export type * from "../protocol/wire/tournaments.ts";
export type { WebhookMessage, WebhookReply, WebhookRequest, WebhookView } from "../protocol/wire/webhooks.ts";
export { Battleship, type BoardUrlOptions, type LeaderboardOptions, type PuzzleOptions } from "./battleship.ts";
export type { BoardOptions, FollowOptions, GameClient, ReadOptions, RematchOptions } from "./game/game-client.ts";
export { type PlayedGame, type PlayGameOptions, playGame, type Shooter, type Turn } from "./game/play-game.ts";
export type { Seated } from "./game/seating.ts";
export { type Verdict, verify } from "./game/verify.ts";
export type * from "./hall-client.ts";
export type * from "./operator-client.ts";
export type { PlayOptions } from "./player/play-all.ts";
export type { PlayerClient } from "./player/player-client.ts";
export type { UserClient } from "./player/user-client.ts";
export type { FollowTournamentOptions, PageOptions, TournamentClient } from "./tournament-client.ts";
export { BattleshipError, type ErrorCode } from "./transport/error.ts";
export type { ReconnectOptions } from "./transport/follow.ts";
export type { CallOptions, ClientOptions, CommandOptions } from "./transport/transport.ts";
export { type ReceivedWebhook, type VerifyWebhookOptions, verifyWebhook } from "./webhook/verify-webhook.ts";
export type { WebhookClient } from "./webhook/webhook-client.ts";
