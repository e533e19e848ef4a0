export type { GameResult } from "../competition/game-result.ts";
export type { RatingView } from "../competition/rating.ts";
export type { TournamentView } from "../competition/tournament.ts";
export type { CellInput } from "../domain/board/cell.ts";
export type { FleetInput } from "../domain/fleet/fleet.ts";
export type { GameEvent, Shot } from "../domain/game/facts.ts";
export type { GameRecord, Review, ReviewedShot, SeatReview } from "../domain/game/record.ts";
export type { BoardView, GameView, SeatView, ShipView } from "../domain/game/view.ts";
export type { Preset } from "../domain/rules/presets.ts";
export type { Rules } from "../domain/rules/rules.ts";
export type {
  Leaderboard,
  MyGame,
  MyGamesReply,
  MyTournament,
  Profile,
  ResultsReply,
  TournamentReply,
  TournamentRequest,
} from "../protocol/player-wire.ts";
export type {
  CreateRequest,
  FireReply,
  GameReply,
  HintReply,
  JoinRequest,
  MatchRequest,
  ReadReply,
  ServerReply,
} from "../protocol/wire.ts";
export { Battleship, type LeaderboardOptions } from "./battleship.ts";
export type { ReconnectOptions } from "./game/follow.ts";
export type { FollowOptions, GameClient, ReadOptions } from "./game/game-client.ts";
export { type PlayedGame, type PlayGameOptions, playGame, type Shooter, type Turn } from "./game/play-game.ts";
export type { Seated } from "./game/seating.ts";
export { type Verdict, verify } from "./game/verify.ts";
export type { OperatorClient } from "./operator-client.ts";
export type { PlayOptions } from "./player/play-all.ts";
export type { PlayerClient } from "./player/player-client.ts";
export type { FollowTournamentOptions, PageOptions, TournamentClient } from "./tournament-client.ts";
export { BattleshipError, type ErrorCode } from "./transport/error.ts";
export type { CallOptions, ClientOptions, CommandOptions } from "./transport/transport.ts";
