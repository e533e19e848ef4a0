import * as z from "zod";
import { SHOT_RESULTS } from "../domain/board/report.ts";
import { REASONS, SEAT_KINDS, STATUSES } from "../domain/game/game.ts";
import { PHRASES } from "../domain/game/phrases.ts";
import type { Pair } from "../domain/game/seat.ts";
import { PRESET_NAMES } from "../domain/rules/presets.ts";
import { LEVELS, OPPONENTS } from "../domain/rules/rules.ts";
import { seat } from "../protocol/fields.ts";
import { PROBLEM_TYPES, type ProblemCode } from "../protocol/problems.ts";
import { createBody, joinBody, matchBody } from "../protocol/requests.ts";
import { rules } from "../protocol/rules.ts";
import type { CreateRequest, GameReplies, JoinRequest, MatchRequest } from "../protocol/wire/games.ts";
import type { Describing, Reading } from "./agreement.ts";

/** The values that a field has today. Later releases add more, so a generated client must take any string. */
export function openEnum<Name extends string>(names: readonly Name[]): z.ZodType<Name> {
  const schema = z.string().meta({ description: `So far: ${names.join(", ")}.`, examples: [...names] });
  return schema as z.ZodType as z.ZodType<Name>;
}

/** Generators make more of a list with a length than of a tuple. */
export function pairOf<T>(item: z.ZodType<T>): z.ZodType<Pair<T>> {
  return z.array(item).length(2) as z.ZodType as z.ZodType<Pair<T>>;
}

export const count = z.int().min(0);
export const time = z.string().meta({ format: "date-time" });
const cellName = z
  .string()
  .regex(/^[A-Z][1-9][0-9]?$/)
  .meta({ examples: ["B7"] });
const commitment = z
  .string()
  .regex(/^[0-9a-f]{64}$/)
  .describe("SHA-256 of the salt and each ship's cells.");
export const reason = openEnum(REASONS);
const chance = z.number().min(0).max(1);
const setup = { opponent: z.enum(OPPONENTS), level: z.enum(LEVELS).nullable(), rules };

const board = z
  .object({
    grid: z
      .array(z.string().regex(/^[!-~]+$/))
      .describe(
        "A string a row, and a mark a cell. So far: ~ untried, X hit, - miss, . cleared or land, ? fired at with no result told.",
      ),
    shipsLeft: count,
    commitment,
    salt: z.string().nullable().describe("Shown once a game in which play started is finished."),
    ships: z.array(
      z.object({
        name: z.string(),
        size: count,
        sunk: z.boolean(),
        cells: z
          .array(cellName)
          .nullable()
          .describe(
            "In reading order, or null while you may not see them. You see your own, the enemy's after a cheat or once a named sinking has cleared the water around them, and all at the end.",
          ),
      }),
    ),
  })
  .meta({ id: "Board", description: "A seat's own waters." });

const occupant = z
  .object({
    name: z.string(),
    player: z.string().nullable().describe("The handle of a registered player."),
    kind: z.enum(SEAT_KINDS).describe("A target is seat 1 of a solo game, and never fires."),
    hits: count.describe("Of the shots that this seat fired."),
    misses: count,
    shotsLeft: count.nullable().describe("It is null without a shotLimit."),
    board: board.nullable().describe("It is null until the seat has deployed, and always for a solo shooter."),
  })
  .meta({ id: "Seat" })
  .nullable();

export const game = z
  .object({
    id: z.string(),
    version: count.describe("The seq of the last event."),
    status: z.enum(STATUSES),
    preset: z.enum(PRESET_NAMES),
    ...setup,
    seeded: z.boolean().describe("It has a seed, from which anyone can work out a random fleet."),
    cheated: z.boolean().describe("Its player has looked at the enemy's ships."),
    ownFleet: z.boolean().describe("A solo shooter laid out the fleet to be found."),
    rated: z.boolean(),
    listed: z.boolean().describe("It is in the hall, or was until it ended."),
    challenge: z.string().nullable().describe("The handle of the only player who may join."),
    tournament: z.string().nullable().describe("The id of the tournament that it is part of."),
    puzzle: z
      .object({ name: z.string(), day: z.string().meta({ format: "date" }), closesAt: time })
      .nullable()
      .describe("The daily puzzle that this game is an attempt at."),
    previous: z.string().nullable().describe("The id of the game that this is a rematch of."),
    you: seat.nullable().describe("Your seat, or null for a spectator."),
    turn: seat.nullable().describe("Who is to fire. It is null outside play."),
    shotsDue: count.describe("How many cells the next move holds."),
    deadline: time.nullable().describe("When the clock, or the wait for an opponent, runs out."),
    now: time.describe("The server's clock."),
    winner: seat.nullable().describe("It is null in a draw too, where the reason is draw."),
    reason: reason.nullable(),
    rematch: z.string().nullable().describe("The id of the next game."),
    seats: pairOf(occupant),
  })
  .meta({ id: "Game" });

const salvoTotals = z
  .object({
    size: count,
    hits: count,
    ships: z.array(z.string()).describe("A name for each hit under nameOnHit, in the rules' order."),
    sunk: z.array(z.string().nullable()).describe("A name for each sinking that is told, or null if it is unnamed."),
  })
  .meta({ id: "SalvoTotals", description: "On the last shot of a salvo that is told as totals." });

const shotFields = {
  seat,
  at: cellName,
  result: z.enum(SHOT_RESULTS),
  ship: z.string().nullable(),
  salvo: salvoTotals.optional(),
};
const shots = z.array(z.object(shotFields).meta({ id: "Shot" }));
const stamp = { seq: z.int().min(1), time };

export const event = z
  .discriminatedUnion("type", [
    z.object({ ...stamp, type: z.literal("created") }).meta({ id: "CreatedEvent" }),
    z.object({ ...stamp, type: z.literal("joined"), seat, name: z.string() }).meta({ id: "JoinedEvent" }),
    z.object({ ...stamp, type: z.literal("deployed"), seat, commitment }).meta({ id: "DeployedEvent" }),
    z.object({ ...stamp, type: z.literal("started"), turn: seat }).meta({ id: "StartedEvent" }),
    z.object({ ...stamp, type: z.literal("shot"), ...shotFields }).meta({ id: "ShotEvent" }),
    z.object({ ...stamp, type: z.literal("cheated"), seat }).meta({ id: "CheatedEvent" }),
    z.object({ ...stamp, type: z.literal("said"), seat, phrase: openEnum(PHRASES) }).meta({ id: "SaidEvent" }),
    z.object({ ...stamp, type: z.literal("finished"), winner: seat.nullable(), reason }).meta({ id: "FinishedEvent" }),
    z.object({ ...stamp, type: z.literal("rematch"), seat, game: z.string() }).meta({ id: "RematchEvent" }),
  ])
  .meta({ id: "Event" });

const readReply = z.object({ game, events: z.array(event) });

const result = { type: z.literal("result"), id: z.unknown(), shots: shots.optional(), replies: shots.optional() };

const leanFields = z.object({
  events: z.array(event),
  next: game
    .pick({ version: true, turn: true, shotsDue: true, deadline: true, now: true })
    .describe("Replaces these fields of your last game."),
});

export const leanMessage = z
  .discriminatedUnion("type", [
    leanFields.extend({ type: z.literal("update") }).meta({ id: "LeanUpdateMessage" }),
    leanFields.extend(result).meta({ id: "LeanResultMessage" }),
  ])
  .describe(
    "With updates=lean, this comes in place of a message with the game, when each of its events is a miss or a hit that marks its cell, counts for the shooter, and takes one from any shotsLeft.",
  )
  .meta({ id: "LeanMessage" });

const seatReview = z
  .object({
    hits: count,
    expected: z.number().describe("The sum of the shots' odds."),
    luck: z.number().describe("hits minus expected."),
    aim: chance.describe("How good the shots were, as a share of the best. It is 1 for always following the hint."),
    choices: count.describe("The shots at which some cell was worse than the best. With none, aim says nothing."),
    shots: z.array(
      z.object({
        at: cellName,
        result: z.enum(SHOT_RESULTS),
        odds: chance.describe("The chance that the cell held a ship, from this seat's earlier moves."),
        best: z
          .object({ at: cellName, odds: chance })
          .describe(
            "A hint's choice, or the cell fired at if that was as good. A salvo's shots are compared in order of merit.",
          ),
      }),
    ),
  })
  .meta({ id: "SeatReview" });

export const problem = z
  .object({
    type: z.string().describe("The address of this problem's entry in the docs."),
    title: z.string(),
    status: z.int(),
    code: openEnum(Object.keys(PROBLEM_TYPES) as ProblemCode[]),
    detail: z.string().describe("Tells a person what to change."),
    errors: z.array(z.object({ pointer: z.string(), detail: z.string() })).optional(),
    retryAfter: count.optional().describe("The seconds to wait before trying again."),
  })
  .meta({ id: "Problem" });

const serverMessage = z
  .discriminatedUnion("type", [
    readReply.extend({ type: z.literal("update") }).meta({ id: "UpdateMessage" }),
    readReply.extend(result).meta({ id: "ResultMessage" }),
    z.object({ type: z.literal("problem"), id: z.unknown(), problem }).meta({ id: "ProblemMessage" }),
  ])
  .meta({ id: "ServerMessage", description: "What a game sends over a socket that asked for nothing more." });

const presenceMessage = z
  .object({
    type: z.literal("presence"),
    seats: pairOf(z.boolean()).describe("Whether each seat has a socket or a long poll open. The computer always has."),
    spectators: count,
  })
  .meta({ id: "PresenceMessage" });

export const GAME_REPLIES = {
  GameReply: z.object({ game }),
  SeatReply: z.object({
    token: z.string().describe("Your seat's secret."),
    invite: z.string().nullable().describe("A secret that seats one guest."),
    game,
  }),
  ReadReply: readReply,
  FireReply: z.object({ shots, replies: shots, game }),
  HintReply: z.object({
    at: cellName.describe("The expert's shot."),
    odds: z.array(z.array(chance)).describe("odds[row][col]: the chance that an untried cell holds a ship."),
  }),
  Review: z.object({ seats: pairOf(seatReview.nullable()) }),
  GameSocketMessage: z.union([serverMessage, leanMessage, presenceMessage]),
  PresetsReply: z.object({
    presets: z.array(z.object({ name: z.enum(PRESET_NAMES), description: z.string(), ...setup })),
  }),
};
GAME_REPLIES satisfies Describing<GameReplies, typeof GAME_REPLIES>;

const BODIES = { createBody, matchBody, joinBody };
BODIES satisfies Reading<{ createBody: CreateRequest; matchBody: MatchRequest; joinBody: JoinRequest }, typeof BODIES>;
