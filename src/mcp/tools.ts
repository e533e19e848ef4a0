// The tools that an agent is offered. Their descriptions are all that it knows before its first call, and it pays for
// them with every message. So they say what it needs to choose, and an answer or a refusal says the rest.
import type { ToolAnnotations } from "@modelcontextprotocol/server";
import { BattleshipError } from "../client/transport/error.ts";
import type { GameRecord } from "../domain/game/record.ts";
import { isRecord } from "../domain/input/guards.ts";
import { matchName } from "../domain/input/names.ts";
import { PRESET_NAMES, PRESETS } from "../domain/rules/presets.ts";
import { LEVELS, mapFields, OPPONENTS } from "../domain/rules/rules.ts";
import { waitQuery } from "../protocol/requests.ts";
import { validateParameter } from "../protocol/validate.ts";
import { describeLook, describeOpening, describePosition, describeShots } from "./answers.ts";
import { type Caller, callApi, formatSeat, refusal, Seat } from "./api.ts";
import { type Arguments, accepted, argumentReader, type Properties, readCells, readInvite } from "./arguments.ts";
import { describeMyGames, describeRating, describeReview, lines } from "./reports.ts";

export const INSTRUCTIONS =
  "Battleship: find and sink the enemy's hidden ships by firing at cells of a grid. Start with new_game, or with " +
  "join_game if you have an invite link. Either gives you a seat, which the other tools need, and explains that " +
  "game's rules. Each answer ends by saying what to do next.";

export interface Tool {
  readonly description: string;
  readonly annotations: ToolAnnotations;
  readonly inputSchema: Record<string, unknown>;
  /** Gives the answer's text, or throws a `BattleshipError` whose message is the refusal's text. */
  run(input: unknown, caller: Caller): Promise<string>;
}

interface ToolSpec extends Pick<Tool, "description" | "annotations"> {
  readonly properties?: Properties;
  readonly required?: readonly string[];
}

const READS: ToolAnnotations = { readOnlyHint: true, openWorldHint: false };
const PLAYS: ToolAnnotations = { destructiveHint: false, openWorldHint: false };

const text = (description?: string): Properties[string] => ({ type: "string", description });

const SEATING = {
  name: text(),
  fleet: { type: "object", description: 'Default: random. Or each ship\'s ends or cells: {"Carrier":"A1-E1",…}' },
};

/** Each rule with the values that it takes. A refusal gives a number's range. */
const RULES = Object.entries(
  mapFields((field) => {
    if (field.kind === "word") return field.words.join("|");
    return { flag: "bool", whole: "int", cells: "cells", ships: 'sizes or [{name,size or shape:["##","#."]}]' }[
      field.kind
    ];
  }),
).map(([name, values]) => `${name} ${values}`);

export const TOOLS: Readonly<Record<string, Tool>> = {
  new_game: tool(
    {
      description: "Starts Battleship, by default classic against the computer. Answers with your seat and the rules.",
      annotations: PLAYS,
      properties: {
        preset: {
          ...text(PRESET_NAMES.map((name) => `${name}: ${PRESETS[name].description}`).join(" ")),
          enum: PRESET_NAMES,
        },
        rules: { type: "object", description: `Overrides: ${RULES.join(", ")}` },
        opponent: {
          ...text("human gives an invite link, match finds a stranger, none is solo"),
          enum: [...OPPONENTS, "match"],
        },
        level: { type: "string", enum: LEVELS },
        ...SEATING,
        seed: text("Repeats a game"),
        rated: { type: "boolean" },
        challenge: text("The handle to play"),
        puzzle: text("A shared solo hunt, such as daily"),
        day: text("The puzzle's YYYY-MM-DD"),
        rematch: text("A finished seat, to offer or accept a rematch"),
      },
    },
    async ({ rematch, ...body }, caller) => {
      requireFleet(body);
      if (rematch !== undefined) return opening(await new Seat(caller, rematch).rematch(body), null, caller);
      const { opponent, ...wanted } = body;
      const { game, token, invite } = matchName(opponent, ["match"])
        ? await callApi(caller, "POST /matches", { token: caller.bearer, body: wanted })
        : await callApi(caller, "POST /games", { token: caller.bearer, body });
      return opening(formatSeat(game.id, token), invite, caller);
    },
  ),

  join_game: tool(
    {
      description: "Joins by an invite link. Answers with your seat and the rules.",
      annotations: PLAYS,
      properties: { link: text(), ...SEATING, fleet: { type: "object", description: "As for new_game" } },
      required: ["link"],
    },
    async ({ link, ...seating }, caller) => {
      requireFleet(seating);
      const { id, invite } = readInvite(link);
      const request = { params: [id], token: caller.bearer, body: { ...seating, invite } };
      return opening(formatSeat(id, (await callApi(caller, "POST /games/{id}/join", request)).token), null, caller);
    },
  ),

  fire: seatTool(
    {
      description: 'Fires at a cell, "B7", or a salvo, "A1 B2 C3". A refused shot costs nothing.',
      annotations: PLAYS,
      properties: { cells: { anyOf: [{ type: "string" }, { type: "array", items: { type: "string" } }] } },
      required: ["cells"],
    },
    async (seat, { cells }) => {
      const list = readCells(cells);
      const body = list.length === 1 ? { at: list[0] } : { salvo: list };
      const { game, shots, replies } = await seat.call("POST /games/{id}/shots", { body });
      // Where the wrecks lie takes the earlier shots too. The move has counted, so it is told even if they cannot be read.
      const record = await seat.read().catch(() => ({ game, events: [] }));
      return lines(describeShots(game, [...shots, ...replies]), await position(seat, { game, events: record.events }));
    },
  ),

  look: seatTool(
    {
      description: "Shows the rules, the board and whose turn it is.",
      annotations: READS,
      properties: { wait: { type: "number", description: "Up to 25 seconds to wait for your turn" } },
    },
    async (seat, { wait = 0 }) => {
      const record = await seat.waitForTurn(accepted(validateParameter('"wait"', waitQuery, wait)));
      return lines(describeLook(record), await position(seat, record));
    },
  ),

  concede: seatTool(
    { description: "Gives up the game.", annotations: { ...PLAYS, destructiveHint: true } },
    async (seat) => {
      await seat.call("POST /games/{id}/concede");
      return position(seat, await seat.read());
    },
  ),

  review: seatTool(
    { description: "After a game, tells aim, luck and your weakest shots.", annotations: READS },
    async (seat, _, caller) => {
      const [review, { game }] = await Promise.all([seat.call("GET /games/{id}/review"), seat.call("GET /games/{id}")]);
      if (!game.puzzle) return describeReview(game, review);
      const params = [game.puzzle.name, game.preset, game.puzzle.day];
      const { puzzle } = await callApi(caller, "GET /puzzles/{name}/{preset}/{day}", { params });
      return describeReview(game, review, puzzle);
    },
  ),

  my_games: tool(
    {
      description: "Lists your unfinished games and challenges. Like rated and challenge, it needs a player's key.",
      annotations: READS,
    },
    async (_, caller) =>
      describeMyGames((await callApi(caller, "GET /me/games", { token: caller.bearer })).games, caller.url),
  ),
};

function tool(spec: ToolSpec, run: (input: Arguments, caller: Caller) => Promise<string>): Tool {
  const { properties = {}, required, ...listing } = spec;
  const read = argumentReader(properties);
  return {
    ...listing,
    inputSchema: { type: "object", properties, required },
    run: async (input, caller) => run(read(input), caller),
  };
}

/** A tool that takes a seat. Its refusals show the board too, so that the agent can correct itself at once. */
function seatTool(spec: ToolSpec, run: (seat: Seat, input: Arguments, caller: Caller) => Promise<string>): Tool {
  const plain = tool(
    { ...spec, properties: { seat: text(), ...spec.properties }, required: ["seat", ...(spec.required ?? [])] },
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
        const record = await seat.read().catch(() => undefined);
        throw record ? refusal(lines(error.message, describePosition(record))) : error;
      }
    },
  };
}

function requireFleet({ fleet }: Arguments): void {
  if (matchName(fleet, ["later"]))
    throw refusal(
      '"fleet" cannot be "later", since no tool places ships. Give them now, or leave it out for a random fleet.',
    );
}

async function position(seat: Seat, record: GameRecord): Promise<string> {
  const change = await seat.ratingChange(record.game);
  return describePosition(record, change && describeRating(record.game, change));
}

async function opening(seat: string, invite: string | null, caller: Caller): Promise<string> {
  // The other side may have fired already, and a player who comes back to a puzzle has shots of their own.
  const record = await new Seat(caller, seat).read();
  return lines(`seat: ${seat}`, describeOpening(record, invite, caller.url), describePosition(record));
}
