import * as z from "zod";
import { TOURNAMENT_STATUSES } from "../competition/tournament.ts";
import { rules } from "../protocol/rules.ts";
import { count } from "./game-schemas.ts";
import { preset, who } from "./player-schemas.ts";

const status = z.enum(TOURNAMENT_STATUSES);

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

export const TOURNAMENT_REPLIES = {
  TournamentReply: z.object({ tournament }),
  NewTournamentReply: z.object({ invite: z.string().describe("A secret that lets players enter."), tournament }),
  TournamentMessage: z.object({ type: z.literal("tournament"), version: count, status }),
  MyTournamentsReply: z.object({
    tournaments: z.array(z.object({ id: z.string(), name: z.string(), status, invite: z.string().nullable() })),
  }),
};
