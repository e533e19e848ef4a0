import * as z from "zod";
import { TOURNAMENT_STATUSES } from "../competition/tournament.ts";
import { PRESET_NAMES } from "../domain/rules/presets.ts";
import { LEVELS } from "../domain/rules/rules.ts";
import { seat } from "../protocol/fields.ts";
import type { PlayerReplies, PuzzleView } from "../protocol/wire/players.ts";
import type { Describing } from "./agreement.ts";
import { count, game, pairOf, reason, time } from "./game-schemas.ts";

export const preset = z.enum(PRESET_NAMES);
const key = z.string().describe("The player's secret. It is shown only here.");
const standing = { rating: z.int(), deviation: count, games: count };
const runner = z.string().nullable().describe("The program that last said that it plays for you.");
const name = z.string().describe("What to show. It is the handle, except for an app's user.");
const row = {
  rank: count,
  handle: z.string(),
  name,
  userId: z.string().nullable().optional().describe("For the admin key alone: the id of an app's user."),
};
const puzzleId = { name: z.string(), preset, day: z.iso.date() };
const attempt = {
  day: puzzleId.day,
  game: z.string(),
  shots: count.nullable().describe("The score, if it was solved before the close."),
};
export const who = { name: z.string(), player: z.string().nullable(), level: z.enum(LEVELS).nullable() };

const player = z
  .object({
    handle: z.string(),
    name,
    bot: z.boolean(),
    createdAt: time,
    ratings: z
      .partialRecord(preset, z.object({ ...standing, provisional: z.boolean(), wins: count }).meta({ id: "Rating" }))
      .describe("By preset."),
  })
  .meta({ id: "Player" });

export const resultFields = {
  game: z.string(),
  preset,
  rated: z.boolean(),
  tournament: z.string().nullable(),
  finishedAt: time,
  winner: seat.nullable(),
  reason,
  seats: pairOf(z.object({ ...who, shots: count, rating: z.object({ before: z.int(), after: z.int() }).nullable() })),
};
const result = z
  .object({ ...resultFields, token: z.string().optional().describe("Your seat's, in your own list alone.") })
  .meta({ id: "Result" });

const PUZZLE_EXAMPLE: PuzzleView = {
  name: "daily",
  preset: "classic",
  day: "2026-12-25",
  closesAt: "2026-12-26T12:00:00.000Z",
  par: 44,
  played: 3,
  solved: 2,
  scores: [{ shots: 41, games: 2 }],
  leaders: [{ rank: 1, handle: "Ada", name: "Ada", shots: 41 }],
  ships: null,
};

const puzzle = z
  .object({
    ...puzzleId,
    closesAt: time,
    par: count
      .nullable()
      .describe("The median of nine tries by the expert. It is set soon after the first game starts."),
    played: count.describe("The games that finished before the close."),
    solved: count,
    scores: z.array(z.object({ shots: count, games: count })).describe("Of the solved games, fewest shots first."),
    leaders: z
      .array(z.object({ ...row, shots: count }))
      .describe("The best 100 players, on a server with a create key."),
    ships: z
      .array(z.object({ name: z.string(), cells: z.array(z.string()) }))
      .nullable()
      .describe("The fleet, once the puzzle has closed."),
  })
  .meta({ id: "Puzzle", examples: [PUZZLE_EXAMPLE] });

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
    players: z.array(z.object({ ...row, bot: z.boolean(), ...standing })),
    levels: z.object({ easy: z.int(), medium: z.int(), hard: z.int(), expert: z.int() }),
    next: z.string().nullable().describe("Send it as after for the next page."),
  }),
  PuzzleReply: z.object({ puzzle, now: time.describe("The server's time.") }),
  AttemptsReply: z.object({ attempts: z.array(z.object(attempt)).describe("Newest first, for a year.") }),
  BlocksReply: z.object({ handles: z.array(z.string()) }),
  PlayerExport: z.object({
    player,
    results: z.array(z.object(resultFields)),
    games: z.array(game).describe("The unfinished ones."),
    tournaments: z.array(z.object({ id: z.string(), name: z.string(), status: z.enum(TOURNAMENT_STATUSES) })),
    puzzles: z.array(z.object({ ...puzzleId, ...attempt })),
    blocks: z.array(z.string()),
  }),
  UserKeyReply: z.object({ key: z.string().describe("A player's key, until it expires."), expiresAt: time, player }),
};

PLAYER_REPLIES satisfies Describing<PlayerReplies, typeof PLAYER_REPLIES>;
