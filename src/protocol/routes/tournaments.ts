import * as z from "zod";
import { MAX_AT_ONCE, MAX_GAMES_A_PAIR, TOURNAMENT_FORMATS } from "../../competition/tournament.ts";
import { LEVELS } from "../../domain/rules/rules.ts";
import { fields, flag, handle, integer, name, oneOf, optional } from "../fields.ts";
import { afterQuery, anyIdempotencyKey, emptyBody, invite, pageQuery, preset, waitQuery } from "../requests.ts";
import { rulesInput } from "../rules.ts";
import type { RouteTable } from "./route.ts";

const tournamentBody = fields({
  name,
  format: optional(oneOf(TOURNAMENT_FORMATS)).describe("Default: round-robin."),
  preset,
  rules: optional(rulesInput).describe("As against a human. turnSeconds defaults to 60, and is at least 6."),
  games: optional(integer(1, MAX_GAMES_A_PAIR)).describe(
    "For each pair. In a knockout they stop once one side cannot be caught. Default: 10, or 1 in a knockout.",
  ),
  atOnce: optional(integer(1, MAX_AT_ONCE)).describe("How many games a player may have going. Default: 1."),
  lateEntry: optional(flag).describe("Whether the invite still lets players into a round robin that is running."),
  levels: optional(z.array(oneOf(LEVELS), "must be a list of levels")).describe(
    "The computer's levels that take part. A knockout takes one at most.",
  ),
}).meta({ id: "TournamentRequest" });

const COMMAND = { tag: "Tournaments", auth: "player", body: emptyBody, reply: "TournamentReply" } as const;

export const TOURNAMENT_ROUTES = {
  "POST /tournaments": {
    id: "createTournament",
    tag: "Tournaments",
    summary: "Create a round robin or a knockout",
    description: "You become its organizer, and play only by joining.",
    auth: "player",
    limited: true,
    idempotencyKey: anyIdempotencyKey,
    body: tournamentBody,
    example: { name: "Class of spring", games: 10, levels: ["medium"] },
    status: 201,
    reply: "NewTournamentReply",
    problems: ["invalid_rules", "not_allowed"],
  },
  "POST /tournaments/{id}/join": {
    ...COMMAND,
    id: "joinTournament",
    summary: "Enter a tournament, or come back to it",
    description: "Without the invite, it only brings back an entrant who was withdrawn for timeouts.",
    body: fields({ invite: optional(invite) }).meta({ id: "JoinTournamentRequest" }),
    example: { invite: "INVITE" },
    problems: ["bad_invite", "not_allowed", "wrong_phase", "rate_limited"],
  },
  "POST /tournaments/{id}/leave": {
    ...COMMAND,
    id: "leaveTournament",
    summary: "Leave a tournament, or as its organizer remove an entrant",
    body: fields({ player: optional(handle) }).meta({ id: "LeaveTournamentRequest" }),
    problems: ["not_allowed"],
  },
  "POST /tournaments/{id}/start": {
    ...COMMAND,
    id: "startTournament",
    summary: "Start your tournament",
    problems: ["not_allowed", "wrong_phase", "rate_limited"],
  },
  "POST /tournaments/{id}/stop": {
    ...COMMAND,
    id: "stopTournament",
    summary: "Stop your tournament",
    problems: ["not_allowed"],
  },
  "GET /tournaments/{id}": {
    id: "readTournament",
    tag: "Tournaments",
    summary: "Read a tournament, or wait for it to change",
    query: { after: afterQuery.describe("The version that you have."), wait: waitQuery },
    reply: "TournamentReply",
    problems: ["rate_limited"],
  },
  "GET /tournaments/{id}/socket": {
    id: "openTournamentSocket",
    tag: "Tournaments",
    summary: "Hear over a WebSocket when a tournament changes",
    status: 101,
    reply: "TournamentMessage",
    problems: ["not_allowed", "upgrade_required", "rate_limited"],
  },
  "GET /tournaments/{id}/results": {
    id: "listTournamentResults",
    tag: "Tournaments",
    summary: "List a tournament's results",
    query: { ...pageQuery(/^\d{1,9}$/), player: handle.describe("Only this entrant's.") },
    reply: "ResultsReply",
  },
  "GET /me/tournaments": {
    id: "listMyTournaments",
    tag: "Tournaments",
    summary: "List the tournaments that you run or entered",
    auth: "player",
    reply: "MyTournamentsReply",
  },
  "DELETE /tournaments/{id}": {
    id: "deleteTournament",
    tag: "Operator",
    summary: "Delete a tournament",
    auth: "operator",
    status: 204,
  },
} as const satisfies RouteTable;
