import * as z from "zod";
import { TOURNAMENT_STATUSES } from "../competition/tournament.ts";
import { PRESET_NAMES } from "../domain/rules/presets.ts";
import { LEVELS } from "../domain/rules/rules.ts";
import { seat } from "../protocol/fields.ts";
import { rules } from "../protocol/rules.ts";
import { count, game, pairOf, reason, time } from "./game-schemas.ts";

const preset = z.enum(PRESET_NAMES);
const status = z.enum(TOURNAMENT_STATUSES);
const key = z.string().describe("The player's secret. It is shown only here.");
const standing = { rating: z.int(), deviation: count, games: count };
const runner = z.string().nullable().describe("The program that last said that it plays for you.");
const who = { name: z.string(), player: z.string().nullable(), level: z.enum(LEVELS).nullable() };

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

const tournament = z
  .object({
    id: z.string(),
    version: count,
    name: z.string(),
    status,
    organizer: z.string(),
    removed: z.array(z.string()).describe("The handles that the organizer removed, in lower case."),
    preset,
    rules,
    games: count.describe("For each pair."),
    atOnce: count,
    played: count,
    total: count,
    live: z.array(z.string()).describe("The ids of the games that are going."),
    playing: z.array(z.array(z.string())).describe("Who plays each of those, by seat."),
    standings: z.array(
      z
        .object({
          rank: count.describe("By share alone. The rows are in this order."),
          place: count.nullable().describe("The order for prizes, with ties broken. It is null before any game."),
          ...who,
          played: count,
          wins: count,
          draws: count,
          forfeits: count.describe("How many of the wins were never played."),
          share: z.number().describe("The wins and half of the draws, as a part of the games played."),
          margin: z.number().describe("Half of the 95% Wilson interval."),
          shots: z.number().nullable().describe("The mean over wins by sinking."),
          timeouts: count,
          withdrawn: z.boolean(),
        })
        .meta({ id: "Standing" }),
    ),
    cross: z.array(z.array(count)).describe("cross[i][j]: row i's wins over row j."),
  })
  .meta({ id: "Tournament" });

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
  TournamentReply: z.object({ tournament }),
  NewTournamentReply: z.object({ invite: z.string().describe("A secret that lets players enter."), tournament }),
  TournamentMessage: z.object({ type: z.literal("tournament"), version: count, status }),
  PuzzleReply: z.object({ puzzle }),
  MyTournamentsReply: z.object({
    tournaments: z.array(z.object({ id: z.string(), name: z.string(), status, invite: z.string().nullable() })),
  }),
};
