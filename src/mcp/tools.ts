// The tools that an agent is offered. Descriptions are all that it knows before its first call.
import type { ToolAnnotations } from "@modelcontextprotocol/server";
import * as z from "zod";
import { parseFragment } from "../client/game/link.ts";
import { BattleshipError } from "../client/transport/error.ts";
import { splitCells } from "../domain/board/cell-list.ts";
import { isRecord } from "../domain/input/guards.ts";
import { matchName } from "../domain/input/names.ts";
import { PRESET_NAMES, PRESETS } from "../domain/rules/presets.ts";
import { LEVELS, OPPONENTS } from "../domain/rules/rules.ts";
import { fields } from "../protocol/fields.ts";
import type { CallResult } from "../protocol/problems.ts";
import { waitQuery } from "../protocol/requests.ts";
import { rulesInput } from "../protocol/rules.ts";
import { validate, validateParameter } from "../protocol/validate.ts";
import type { SeatReply } from "../protocol/wire.ts";
import { describeLook, describeOpening, describePosition, describeReview, describeShots } from "./answers.ts";
import { type Caller, callApi, formatSeat, refusal, Seat } from "./api.ts";

export const INSTRUCTIONS =
  "Battleship: find and sink the enemy's hidden ships by firing at cells of a grid. Start with new_game, or with " +
  "join_game if you have an invite link. Either gives you a seat, which every other tool needs, and explains that " +
  "game's rules. Each answer ends by saying what to do next.";

export interface Tool {
  readonly title: string;
  readonly description: string;
  readonly annotations: ToolAnnotations;
  readonly inputSchema: Record<string, unknown>;
  /** Gives the answer's text, or throws a `BattleshipError` whose message is the refusal's text. */
  run(input: unknown, caller: Caller): Promise<string>;
}

type Arguments = Readonly<Record<string, unknown>>;

interface ToolSpec extends Pick<Tool, "title" | "description" | "annotations"> {
  /** A JSON Schema for each argument. */
  readonly properties?: Readonly<Record<string, object>>;
  readonly required?: readonly string[];
}

const READS: ToolAnnotations = { readOnlyHint: true, openWorldHint: false };
const PLAYS: ToolAnnotations = {
  readOnlyHint: false,
  destructiveHint: false,
  idempotentHint: false,
  openWorldHint: false,
};

const SEATING = {
  name: { type: "string", description: "Your name, which the opponent sees." },
  fleet: {
    type: "object",
    additionalProperties: { anyOf: [{ type: "string" }, { type: "array", items: { type: "string" } }] },
    description:
      "Where your ships lie. Leave it out for a random fleet. Otherwise give every ship by name, with its two ends " +
      'or a list of all its cells, as in {"Carrier": "A1-E1", "Patrol Boat": ["C4", "C5"], …}.',
  },
};

/** The JSON Schema of the rules, as the OpenAPI document has it. Its id there would mean nothing to an MCP client. */
const { id: _id, ...RULES } = rulesInput.meta() ?? {};

export const TOOLS: Readonly<Record<string, Tool>> = {
  new_game: tool(
    {
      title: "Start a game",
      description:
        "Starts a game of Battleship. With no arguments it is the classic game against the computer. The answer " +
        "begins with your seat, which every other tool needs, and explains the rules.",
      annotations: PLAYS,
      properties: {
        preset: {
          type: "string",
          enum: PRESET_NAMES,
          description: `The kind of game. ${PRESET_NAMES.map((name) => `${name}: ${PRESETS[name].description}`).join(" ")}`,
        },
        rules: RULES,
        opponent: {
          type: "string",
          enum: OPPONENTS,
          description:
            "human gives an invite link, for a person or another agent. none is a solo hunt. Default: the preset's.",
        },
        level: { type: "string", enum: LEVELS, description: "How well the computer plays." },
        ...SEATING,
        seed: {
          anyOf: [{ type: "string" }, { type: "integer" }],
          description: "The same seed gives the same game. Not against a human.",
        },
        rated: { type: "boolean", description: "Play for a rating. The connection must carry a player's key." },
        challenge: {
          type: "string",
          description: "The handle of the only player who may join. The connection must carry a player's key.",
        },
        puzzle: {
          type: "string",
          description:
            "The name of a daily puzzle, such as daily: a solo hunt for the fleet that everyone gets today. " +
            "It goes with preset and name alone.",
        },
      },
    },
    async (body, caller) => {
      requireFleet(body);
      return opening(await callApi(caller, "POST /games", { token: caller.bearer, body }), caller);
    },
  ),

  join_game: tool(
    {
      title: "Join a game",
      description:
        "Takes the free seat of a game that somebody invited you to. The answer begins with your seat, which every " +
        "other tool needs, and explains the rules.",
      annotations: PLAYS,
      properties: {
        link: { type: "string", description: "The whole invite link, which ends in #battleship=…&invite=…" },
        ...SEATING,
      },
      required: ["link"],
    },
    async ({ link, ...seating }, caller) => {
      requireFleet(seating);
      const { id, invite } = parseInvite(link);
      const request = { params: [id], token: caller.bearer, body: { ...seating, invite } };
      return opening(await callApi(caller, "POST /games/{id}/join", request), caller);
    },
  ),

  fire: seatTool(
    {
      title: "Fire",
      description:
        "Fires at the enemy's board, on your turn. The answer tells what you hit and any shots that the computer " +
        "fired back, and shows the board. A refused shot costs nothing.",
      annotations: PLAYS,
      properties: {
        cells: {
          anyOf: [{ type: "string" }, { type: "array", items: { type: "string" } }],
          description:
            'A column letter and a row number, as in "B7". For a salvo, all its cells: "A1 B2 C3" or a list.',
        },
      },
      required: ["cells"],
    },
    async (seat, { cells }) => {
      if (cells === undefined) throw refusal('"cells" is needed: the cell to fire at, as in "B7".');
      const list = [cells].flat().flatMap((cell) => (typeof cell === "string" ? splitCells(cell) : [cell]));
      const body = list.length === 1 ? { at: list[0] } : { salvo: list };
      const { game, shots, replies } = await seat.call("POST /games/{id}/shots", { body });
      return `${describeShots(game, [...shots, ...replies])}\n${describePosition(game)}`;
    },
  ),

  look: seatTool(
    {
      title: "Look at the game",
      description:
        "Shows the rules, the latest shots, the enemy's board and whose turn it is. It changes nothing. Against a " +
        "human, call it with wait until it is your turn.",
      annotations: READS,
      properties: {
        wait: { type: "number", minimum: 0, description: "Seconds to wait for your turn or the end, 25 at most." },
      },
    },
    async (seat, { wait = 0 }) =>
      describeLook(await seat.waitForTurn(accepted(validateParameter('"wait"', waitQuery, wait)))),
  ),

  concede: seatTool(
    {
      title: "Concede",
      description: "Gives up the game, which cannot be undone. A game that nobody has joined is called off.",
      annotations: { ...PLAYS, destructiveHint: true, idempotentHint: true },
    },
    async (seat) => describePosition((await seat.call("POST /games/{id}/concede")).game),
  ),

  review: seatTool(
    {
      title: "Review a finished game",
      description: "Once a game is over, tells how well each side aimed, how lucky it was, and your weakest shots.",
      annotations: READS,
    },
    async (seat, _, caller) => {
      const [review, { game }] = await Promise.all([seat.call("GET /games/{id}/review"), seat.call("GET /games/{id}")]);
      if (!game.puzzle) return describeReview(game, review);
      const params = [game.puzzle.name, game.preset, game.puzzle.day];
      const { puzzle } = await callApi(caller, "GET /puzzles/{name}/{preset}/{day}", { params });
      return describeReview(game, review, puzzle);
    },
  ),
};

function tool(spec: ToolSpec, run: (input: Arguments, caller: Caller) => Promise<string>): Tool {
  const { properties = {}, required = [], ...listing } = spec;
  const known = fields(Object.fromEntries(Object.keys(properties).map((name) => [name, z.unknown().optional()])));
  return {
    ...listing,
    inputSchema: { type: "object", properties, required, additionalProperties: false },
    run: async (input, caller) => run(withoutBlanks(accepted(validate(known, input))), caller),
  };
}

/** A tool that takes a seat. Its refusals show the board too, so that the agent can correct itself at once. */
function seatTool(spec: ToolSpec, run: (seat: Seat, input: Arguments, caller: Caller) => Promise<string>): Tool {
  const seatSchema = { type: "string", description: "Your seat, as new_game or join_game gave it: ID.TOKEN" };
  const plain = tool(
    { ...spec, properties: { seat: seatSchema, ...spec.properties }, required: ["seat", ...(spec.required ?? [])] },
    (input, caller) => run(new Seat(caller, input.seat), input, caller),
  );
  return {
    ...plain,
    async run(input, caller) {
      const seat = new Seat(caller, isRecord(input) ? input.seat : undefined);
      try {
        return await plain.run(input, caller);
      } catch (error) {
        if (!(error instanceof BattleshipError)) throw error;
        const read = await seat.call("GET /games/{id}").catch(() => undefined);
        throw read ? refusal(`${error.message}\n${describePosition(read.game)}`) : error;
      }
    },
  };
}

function accepted<T>(result: CallResult<T>): T {
  if (result.ok) return result.value;
  throw refusal(result.detail);
}

/** Some models fill in every argument, with `null` or an empty string for those that they do not mean. */
function withoutBlanks(input: Arguments): Arguments {
  return Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null && value !== ""));
}

function requireFleet({ fleet }: Arguments): void {
  if (matchName(fleet, ["later"]))
    throw refusal(
      '"fleet" cannot be "later", since no tool places ships. Give them now, or leave it out for a random fleet.',
    );
}

/** Only the link's fragment is read. Its address may be any page that embeds the game, and is never fetched. */
function parseInvite(input: unknown): { readonly id: string; readonly invite: string } {
  // A link that was quoted from a chat may have an escaped ampersand, and punctuation after it.
  const [fragment = ""] = /#[\w=&%-]*battleship=[\w=&%-]+/.exec(String(input).replaceAll("&amp;", "&")) ?? [];
  const link = parseFragment(fragment);
  if (link?.invite) return { id: link.id, invite: link.invite };
  throw refusal('"link" must be the whole invite link, which ends in #battleship=…&invite=…');
}

async function opening(reply: SeatReply, caller: Caller): Promise<string> {
  const seat = formatSeat(reply);
  // The other side may have fired already, and a player who comes back to a puzzle has shots of their own.
  return `seat: ${seat}\n${describeOpening(await new Seat(caller, seat).waitForTurn(0), reply.invite, caller.url)}`;
}
