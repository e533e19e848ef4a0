export type { GameResult } from "../competition/game-result.ts";
export type { RatingView } from "../competition/rating.ts";
export type { TournamentView } from "../competition/tournament.ts";
export type { CellInput } from "../domain/cell.ts";
export type { GameEvent, Shot } from "../domain/facts.ts";
export type { FleetInput } from "../domain/fleet.ts";
export type { Preset } from "../domain/presets.ts";
export type { GameRecord, Review, ReviewedShot, SeatReview } from "../domain/record.ts";
export type { Rules } from "../domain/rules.ts";
export type { BoardView, GameView, SeatView, ShipView } from "../domain/view.ts";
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
export { BattleshipError, type ErrorCode } from "./error.ts";
export type { ReconnectOptions } from "./follow.ts";
export type { FollowOptions, GameClient, ReadOptions } from "./game-client.ts";
export type { OperatorClient } from "./operator-client.ts";
export type { PlayOptions } from "./play-all.ts";
export { type PlayedGame, type PlayGameOptions, playGame, type Shooter, type Turn } from "./play-game.ts";
export type { PlayerClient } from "./player-client.ts";
export type { Seated } from "./seating.ts";
export type { FollowTournamentOptions, PageOptions, TournamentClient } from "./tournament-client.ts";
export type { CallOptions, ClientOptions, CommandOptions } from "./transport.ts";
export { type Verdict, verify } from "./verify.ts";
