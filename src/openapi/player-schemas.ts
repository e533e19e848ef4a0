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
          rank: count,
          ...who,
          played: count,
          wins: count,
          share: z.number(),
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

export const PLAYER_REPLIES = {
  RegisterReply: z.object({ key, player }),
  PlayerReply: z.object({ player }),
  KeyReply: z.object({ key }),
  MyGamesReply: z.object({
    version: count,
    games: z.array(
      z.object({ token: z.string().nullable(), invite: z.string().nullable(), game }).meta({ id: "MyGame" }),
    ),
  }),
  GamesMessage: z.object({ type: z.literal("games"), version: count, ids: z.array(z.string()) }),
  ResultsReply: z.object({ results: z.array(result), next: z.string().nullable() }),
  Leaderboard: z.object({
    players: z.array(z.object({ rank: count, handle: z.string(), bot: z.boolean(), ...standing })),
    levels: z.object({ easy: z.int(), medium: z.int(), hard: z.int(), expert: z.int() }),
  }),
  TournamentReply: z.object({ tournament }),
  NewTournamentReply: z.object({ invite: z.string().describe("A secret that lets players enter."), tournament }),
  TournamentMessage: z.object({ type: z.literal("tournament"), version: count, status }),
  MyTournamentsReply: z.object({
    tournaments: z.array(z.object({ id: z.string(), name: z.string(), status, invite: z.string().nullable() })),
  }),
};
