export type { CellInput } from "../domain/cell.ts";
export type { GameEvent, Shot } from "../domain/facts.ts";
export type { FleetInput } from "../domain/fleet.ts";
export type { Preset } from "../domain/presets.ts";
export type { Review, ReviewedShot, SeatReview } from "../domain/record.ts";
export type { Rules } from "../domain/rules.ts";
export type { BoardView, GameView, SeatView, ShipView } from "../domain/view.ts";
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
export { Battleship } from "./battleship.ts";
export { BattleshipError, type ErrorCode } from "./error.ts";
export type { ReconnectOptions } from "./follow.ts";
export type { FollowOptions, GameClient, ReadOptions } from "./game-client.ts";
export type { Seated } from "./seating.ts";
export type { CallOptions, ClientOptions, CommandOptions } from "./transport.ts";
export { type Verdict, verify } from "./verify.ts";
