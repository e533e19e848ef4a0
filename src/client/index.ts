export type { CellInput } from "../domain/cell.ts";
export type { GameEvent, Shot } from "../domain/facts.ts";
export type { FleetInput } from "../domain/fleet.ts";
export type { Preset } from "../domain/presets.ts";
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
} from "../protocol/wire.ts";
export { Battleship, type Seated } from "./battleship.ts";
export { BattleshipError, type ErrorCode } from "./error.ts";
export type { FollowOptions } from "./follow.ts";
export type { GameClient, ReadOptions } from "./game-client.ts";
export type { CallOptions, ClientOptions, CommandOptions } from "./transport.ts";
export { type Verdict, verify } from "./verify.ts";
