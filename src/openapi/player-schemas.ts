import * as z from "zod";
import { PRESET_NAMES } from "../domain/rules/presets.ts";
import { LEVELS } from "../domain/rules/rules.ts";
import { seat } from "../protocol/fields.ts";
import { count, game, pairOf, reason, time } from "./game-schemas.ts";

export const preset = z.enum(PRESET_NAMES);
const key = z.string().describe("The player's secret. It is shown only here.");
const standing = { rating: z.int(), deviation: count, games: count };
const runner = z.string().nullable().describe("The program that last said that it plays for you.");
export const who = { name: z.string(), player: z.string().nullable(), level: z.enum(LEVELS).nullable() };

const player = z
  .object({
    handle: z.string(),
    bot: z.boolean(),
    createdAt: time,
    ratings: z
      .record(z.string(), z.object({ ...standing, provisional: z.boolean(), wins: count }).meta({ id: "Rating" }))
      .describe("By preset."),
  })
  .meta({ id: "Player" });

const result = z
  .object({
    game: z.string(),
    preset,
    rated: z.boolean(),
    tournament: z.string().nullable(),
    finishedAt: time,
    winner: seat.nullable(),
    reason,
    seats: pairOf(z.object({ ...who, shots: count, rating: z.object({ before: z.int(), after: z.int() }).nullable() })),
    token: z.string().optional().describe("Your seat's, in your own list alone."),
  })
  .meta({ id: "Result" });

const puzzle = z
  .object({
    name: z.string(),
    preset,
    day: z.iso.date(),
    closesAt: time,
    par: count
      .nullable()
      .describe("The median of nine tries by the expert. It is set soon after the first game starts."),
    played: count.describe("The games that finished before the close."),
    solved: count,
    scores: z.array(z.object({ shots: count, games: count })).describe("Of the solved games, fewest shots first."),
    leaders: z.array(z.object({ rank: count, handle: z.string(), shots: count })).describe("The best 100 players."),
    ships: z
      .array(z.object({ name: z.string(), cells: z.array(z.string()) }))
      .nullable()
      .describe("The fleet, once the puzzle has closed."),
  })
  .meta({ id: "Puzzle" });

export const PLAYER_REPLIES = {
  RegisterReply: z.object({ key, player }),
  PlayerReply: z.object({ player }),
  KeyReply: z.object({ key }),
  MyGamesReply: z.object({
    version: count,
    games: z.array(
      z.object({ token: z.string().nullable(), invite: z.string().nullable(), game }).meta({ id: "MyGame" }),
    ),
    runner,
  }),
  GamesMessage: z.object({ type: z.literal("games"), version: count, ids: z.array(z.string()), runner }),
  ResultsReply: z.object({ results: z.array(result), next: z.string().nullable() }),
  Leaderboard: z.object({
    players: z.array(z.object({ rank: count, handle: z.string(), bot: z.boolean(), ...standing })),
    levels: z.object({ easy: z.int(), medium: z.int(), hard: z.int(), expert: z.int() }),
  }),
  PuzzleReply: z.object({ puzzle }),
};
