import { formatFragment } from "../../client/game/link.ts";
import type { Battleship, FleetInput, GameClient, GameView, Seated } from "../../client/node.ts";
import { parseFleet } from "../../domain/fleet/fleet.ts";
import { faultInName } from "../../domain/input/names.ts";
import { accept, type Result, refuse } from "../../domain/result.ts";
import { PRESETS } from "../../domain/rules/presets.ts";
import { MAX_SHIPS, MAX_SIDE, MIN_SIDE, type Rules, type RulesInput } from "../../domain/rules/rules.ts";
import { pairedSettings, resolveSettings } from "../../domain/rules/settings.ts";
import { allowsPartFleet } from "../../domain/rules/traits.ts";
import type { SignedInPlayer } from "../account/sign-in.ts";
import { usable } from "../arguments.ts";
import type { Terminal } from "../terminal.ts";
import { explainRules, type Plan } from "./narrator.ts";
import { tidy } from "./notation.ts";
import type { PlayOptions } from "./options.ts";
import { chooseFleet } from "./placing.ts";
import { localDay } from "./puzzle.ts";

/** How this terminal takes part in one game. */
export interface Sitting {
  /** The seats that are played from this keyboard, by their index. */
  readonly seats: readonly (GameClient | undefined)[];
  /** Whose view is shown. With two people at one keyboard it is a spectator's, so that neither sees the other's ships. */
  readonly viewer: GameClient;
  /** The terminal has no seat, and shows the boards after every move. */
  readonly watching?: true;
  /** The game as it was when the seat was taken, if this keyboard has just one. */
  readonly game?: GameView;
  /** Whether to place at random, if the seat has no fleet yet. */
  readonly random?: boolean;
}

/** Where to play, and as whom. */
export interface Venue {
  readonly api: Battleship;
  readonly url: string;
  /** Without one, the seat is anonymous. */
  readonly account: SignedInPlayer | undefined;
}

export class SeatTaken extends Error {}

/** Asks all that is needed, and only then takes a seat, so that no clock runs and nobody waits meanwhile. */
export async function takeSeats(
  { api, url, account }: Venue,
  options: PlayOptions,
  terminal: Terminal,
): Promise<Sitting> {
  const { preset, level, seed, pool, join, first, wait: waitSeconds, rated, challenge } = options;
  const caller = account?.me ?? api;
  const hotseat = options.opponent === "hotseat";
  const hosted = join && (await api.game(join.id).read()).game;
  if (join && hosted && hosted.status !== "waiting") {
    const why = hosted.seats.includes(null) ? "This game ended before anyone joined." : "Both seats are taken.";
    throw new SeatTaken(`${why} To see it: battleship watch '${url}/${formatFragment({ id: join.id })}'`);
  }
  const draft = hosted ?? planOf(options, options.rules);
  terminal.say(`Battleship: ${draft.preset}. ${PRESETS[draft.preset].description}`);
  if (options.puzzle) {
    if (!options.url) terminal.say("This server is private, so its puzzle is yours alone. To share one, give --url.");
    explainRules(terminal, draft);
    return seated(await caller.create({ preset, puzzle: options.puzzle, day: localDay(), name: options.name }));
  }
  // At a keyboard, practice asks nothing before the first move. Piped input is still asked each question.
  const asksNothing = preset === "practice" && draft.opponent === "none" && terminal.isInteractive;
  const name =
    options.name ??
    (asksNothing || account ? undefined : await askName(terminal, hotseat ? "First player's name?" : "Your name?"));
  const guestName = hotseat ? await askName(terminal, "Second player's name?") : undefined;
  const sized = preset === "duel" && options.opponent !== "match" && !join && !rated;
  const rules = sized ? await askDuelSize(terminal, draft.rules, options.rules) : options.rules;
  const plan = hosted ?? planOf(options, rules);
  explainRules(terminal, plan);

  const fleetOf = async (who: string): Promise<FleetInput> => {
    if (options.fleet) return usable(parseFleet(options.fleet, plan.rules), "--fleet: ");
    const isHunt = plan.opponent === "none" && (asksNothing || !allowsPartFleet(plan.rules));
    if (isHunt && !options.place) return "random";
    if (hotseat) terminal.say(`${who}, place your fleet while the other looks away.`);
    const fleet = await chooseFleet(terminal, plan, options.place && false);
    if (hotseat && fleet !== "random") terminal.wipe();
    return fleet;
  };
  const fleet = await fleetOf(name ?? "Player 1");
  if (join) return seated(await caller.join(join.id, { invite: join.invite, name, fleet }));
  if (options.opponent === "match") {
    if (!options.url) terminal.say(`This server is private. Another player finds you with --url ${url}`);
    return seated(await caller.match({ preset, pool, rules, rated, name, fleet }));
  }

  const guestFleet = hotseat ? await fleetOf(guestName ?? "Player 2") : undefined;
  const host = await caller.create({
    rated,
    challenge,
    listed: options.hall,
    preset,
    opponent: plan.opponent,
    level,
    seed,
    rules,
    first,
    waitSeconds,
    name,
    fleet,
  });
  const { invite, game } = host;
  if (invite && hotseat) {
    const guest = await api.join(game.id, { invite, name: guestName, fleet: guestFleet });
    return { seats: [host.seat, guest.seat], viewer: api.game(game.id) };
  }
  if (game.challenge) terminal.say(`You have challenged ${game.challenge}. They will see it among their games.`);
  else if (game.listed) terminal.say("Your game is in the hall, where anyone can take its seat.");
  else if (invite) {
    terminal.say("Your friend can open this link in a browser, or run the whole command:");
    terminal.say(`  battleship play --join '${url}/${formatFragment({ id: game.id, invite })}'`);
    if (!options.url) terminal.say("It works on this computer only. To play across a network, give --url.");
  }
  return seated(host);
}

function seated({ seat, game }: Seated): Sitting {
  return alone(seat, game);
}

export function alone(seat: GameClient, game: GameView): Sitting {
  return { seats: game.you === 0 ? [seat] : [undefined, seat], viewer: seat, game };
}

function planOf({ preset, opponent, level, seed, first, wait, rated }: PlayOptions, rules: RulesInput): Plan {
  if (opponent === "match") return usable(pairedSettings({ preset, rules, rated }, Math.random));
  const kind = opponent === "computer" || opponent === "none" ? opponent : "human";
  return usable(
    resolveSettings({ preset, opponent: kind, level, seed, rules, first, waitSeconds: wait, rated }, Math.random),
  );
}

function askName(terminal: Terminal, question: string): Promise<string | undefined> {
  return terminal.askUntil(question, (name) => {
    const fault = name && faultInName(name);
    return fault ? refuse("invalid_request", `A name ${fault}.`) : accept(name || undefined);
  });
}

async function askDuelSize(terminal: Terminal, defaults: Rules, given: RulesInput): Promise<RulesInput> {
  const [rows, cols] =
    given.rows || given.cols
      ? [defaults.rows, defaults.cols]
      : await terminal.askUntil(
          `Board size (${MIN_SIDE} to ${MAX_SIDE}, or rows x columns)? [${defaults.rows}]`,
          (line) => parseSize(tidy(line) || String(defaults.rows)),
        );
  const most = Math.min(MAX_SHIPS, Math.floor((rows * cols) / 2));
  const usual = Math.min(most, defaults.ships.length);
  const ships =
    given.ships ??
    (await terminal.askUntil(`Number of ships (1 to ${most})? [${usual}]`, (line) =>
      parseCount(tidy(line) || String(usual), 1, most),
    ));
  return { ...given, rows, cols, ships };
}

function parseSize(text: string): Result<[number, number]> {
  const [first, second = first, ...rest] = text.split(/\s*(?:by|[x×*,\s])\s*/i);
  const rows = parseCount(rest.length > 0 ? "" : first, MIN_SIDE, MAX_SIDE);
  const cols = parseCount(second, MIN_SIDE, MAX_SIDE);
  if (!rows.ok) return rows;
  return cols.ok ? accept([rows.value, cols.value]) : cols;
}

function parseCount(text: string, min: number, max: number): Result<number> {
  const count = /^\d+$/.test(text) ? Number(text) : Number.NaN;
  return count >= min && count <= max
    ? accept(count)
    : refuse("invalid_request", `Type a whole number from ${min} to ${max}.`);
}
