import * as z from "zod";
import { TOURNAMENT_FORMATS, TOURNAMENT_STATUSES } from "../competition/tournament.ts";
import { seat } from "../protocol/fields.ts";
import { rules } from "../protocol/rules.ts";
import type { TournamentReplies } from "../protocol/wire/tournaments.ts";
import type { Describing } from "./agreement.ts";
import { count, pairOf } from "./game-schemas.ts";
import { preset, who } from "./player-schemas.ts";

const status = z.enum(TOURNAMENT_STATUSES);

const pairing = z
  .object({
    names: pairOf(z.string().nullable()).describe("A name is null for a bye, or while it is not known."),
    wins: pairOf(count),
    winner: seat.nullable().describe("Which of the two names goes through."),
  })
  .meta({ id: "Pairing" });

const tournament = z
  .object({
    id: z.string(),
    version: count,
    name: z.string(),
    status,
    format: z.enum(TOURNAMENT_FORMATS),
    organizer: z.string().describe("Their handle."),
    organizerName: z.string(),
    removed: z.array(z.string()).describe("The handles that the organizer removed, in lower case."),
    preset,
    rules,
    games: count.describe("For each pair."),
    atOnce: count,
    lateEntry: z.boolean(),
    played: count,
    total: count.describe("The games that are sure to be played. In a knockout it can rise and fall."),
    live: z.array(z.string()).describe("The ids of the games that are going."),
    playing: z.array(pairOf(z.string())).describe("The names of those who play each of them, by seat."),
    playingHandles: z.array(pairOf(z.string().nullable())).describe("Their handles. The computer has none."),
    bracket: z.array(z.array(pairing)).nullable().describe("A list for each round of a knockout that has started."),
    standings: z.array(
      z
        .object({
          rank: count.describe("By share alone. The rows are in this order."),
          place: count
            .nullable()
            .describe(
              "The order for prizes, with ties broken. It is null until a game is won or drawn, and for whoever is still in a knockout.",
            ),
          ...who,
          seed: count.nullable().describe("In a knockout that has started, from 1 for the best."),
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

export const TOURNAMENT_REPLIES = {
  TournamentReply: z.object({ tournament }),
  NewTournamentReply: z.object({ invite: z.string().describe("A secret that lets players enter."), tournament }),
  TournamentMessage: z.object({ type: z.literal("tournament"), version: count, status }),
  MyTournamentsReply: z.object({
    tournaments: z.array(z.object({ id: z.string(), name: z.string(), status, invite: z.string().nullable() })),
  }),
};
TOURNAMENT_REPLIES satisfies Describing<TournamentReplies, typeof TOURNAMENT_REPLIES>;
