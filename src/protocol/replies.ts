import * as z from "zod";
import { SHOT_RESULTS } from "../domain/board.ts";
import type { GameEvent } from "../domain/facts.ts";
import { REASONS, SEAT_KINDS, STATUSES } from "../domain/game.ts";
import { PRESET_NAMES } from "../domain/presets.ts";
import { LEVELS, OPPONENTS } from "../domain/rules.ts";
import type { GameView } from "../domain/view.ts";
import { seat } from "./fields.ts";
import { PROBLEM_TYPES, type Problem, type ProblemCode } from "./problems.ts";
import { rules } from "./rules.ts";
import type { FireReply, GameReply, HintReply, PresetsReply, ReadReply, SeatReply, ServerMessage } from "./wire.ts";

const count = z.int().min(0);
const time = z.string().meta({ format: "date-time" });
const cellName = z
  .string()
  .regex(/^[A-Z][1-9][0-9]?$/)
  .meta({ examples: ["B7"] });
const commitment = z
  .string()
  .regex(/^[0-9a-f]{64}$/)
  .describe("SHA-256 of the salt and each ship's cells.");
const reason = z.enum(REASONS);
const setup = { opponent: z.enum(OPPONENTS), level: z.enum(LEVELS).nullable(), rules };

const board = z
  .object({
    grid: z.array(z.string().regex(/^[~X.-]+$/)).describe("A string a row: ~ untried, X hit, - miss, . cleared."),
    shipsLeft: count,
    commitment,
    salt: z.string().nullable().describe("Shown once a game in which play started is finished."),
    ships: z.array(
      z.object({
        name: z.string(),
        size: count,
        sunk: z.boolean(),
        cells: z.array(cellName).nullable().describe("From the top left, or null while you may not see them."),
      }),
    ),
  })
  .meta({ id: "Board", description: "A seat's own waters." });

const occupant = z
  .object({
    name: z.string(),
    kind: z.enum(SEAT_KINDS),
    hits: count.describe("Of the shots that this seat fired."),
    misses: count,
    shotsLeft: count.nullable(),
    board: board.nullable(),
  })
  .meta({ id: "Seat" })
  .nullable();

const game = z
  .object({
    id: z.string(),
    version: count.describe("The seq of the last event."),
    status: z.enum(STATUSES),
    preset: z.enum(PRESET_NAMES),
    ...setup,
    seeded: z.boolean(),
    cheated: z.boolean(),
    you: seat.nullable().describe("Your seat, or null for a spectator."),
    turn: seat.nullable(),
    shotsDue: count.describe("How many cells the next move holds."),
    deadline: time.nullable(),
    now: time.describe("The server's clock."),
    winner: seat.nullable(),
    reason: reason.nullable(),
    rematch: z.string().nullable().describe("The id of the next game."),
    seats: z.tuple([occupant, occupant]),
  })
  .meta({ id: "Game" }) satisfies z.ZodType<GameView>;

const shotFields = { seat, at: cellName, result: z.enum(SHOT_RESULTS), ship: z.string().nullable() };
const shots = z.array(z.object(shotFields).meta({ id: "Shot" }));
const stamp = { seq: z.int().min(1), time };

const event = z
  .union([
    z.object({ ...stamp, type: z.literal("created") }),
    z.object({ ...stamp, type: z.literal("joined"), seat, name: z.string() }),
    z.object({ ...stamp, type: z.literal("deployed"), seat, commitment }),
    z.object({ ...stamp, type: z.literal("started"), turn: seat }),
    z.object({ ...stamp, type: z.literal("shot"), ...shotFields }),
    z.object({ ...stamp, type: z.literal("cheated"), seat }),
    z.object({ ...stamp, type: z.literal("finished"), winner: seat.nullable(), reason }),
    z.object({ ...stamp, type: z.literal("rematch"), seat, game: z.string() }),
  ])
  .meta({ id: "Event" }) satisfies z.ZodType<GameEvent>;

export const gameReply = z.object({ game }) satisfies z.ZodType<GameReply>;

export const seatReply = z.object({
  token: z.string().describe("Your seat's secret. It is shown only here."),
  invite: z.string().nullable().describe("A secret that seats one guest."),
  game,
}) satisfies z.ZodType<SeatReply>;

export const readReply = z.object({ game, events: z.array(event) }) satisfies z.ZodType<ReadReply>;

export const fireReply = z.object({ shots, replies: shots, game }) satisfies z.ZodType<FireReply>;

export const hintReply = z.object({
  at: cellName.describe("The expert's shot."),
  odds: z
    .array(z.array(z.number().min(0).max(1)))
    .describe("odds[row][col]: the chance that an untried cell holds a ship."),
}) satisfies z.ZodType<HintReply>;

export const presetsReply = z.object({
  presets: z.array(z.object({ name: z.enum(PRESET_NAMES), description: z.string(), ...setup })),
}) satisfies z.ZodType<PresetsReply>;

export const healthReply = z.object({ ok: z.literal(true) });

export const problem = z
  .object({
    type: z.string().describe("The address of this problem's entry in the docs."),
    title: z.string(),
    status: z.int(),
    code: z.enum(Object.keys(PROBLEM_TYPES) as ProblemCode[]),
    detail: z.string().describe("Tells a person what to change."),
    errors: z.array(z.object({ pointer: z.string(), detail: z.string() })).optional(),
  })
  .meta({ id: "Problem" }) satisfies z.ZodType<Problem>;

export const serverMessage = z
  .union([
    readReply.extend({ type: z.literal("update") }),
    readReply.extend({
      type: z.literal("result"),
      id: z.unknown(),
      shots: shots.optional(),
      replies: shots.optional(),
    }),
    z.object({ type: z.literal("problem"), id: z.unknown(), problem }),
  ])
  .meta({
    id: "ServerMessage",
    description: "What the server sends over a socket.",
  }) satisfies z.ZodType<ServerMessage>;
