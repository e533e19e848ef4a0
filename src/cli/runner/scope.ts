// Which of a player's games a bot is there to play. A bot publishes its scope, so that an earlier one can make way.
import type { GameView } from "../../client/node.ts";
import { sameHandle } from "../../competition/handles.ts";
import { matchName } from "../../domain/input/names.ts";
import type { PresetName } from "../../domain/rules/presets.ts";
import { LEVELS, type Rules } from "../../domain/rules/rules.ts";

/** The kind of game that a bot asks for itself, with `--against`, `--match` or `--hall`. */
export interface Series {
  /** A level or a handle. Without it, whoever a quick match brings. */
  readonly against?: string;
  readonly preset: PresetName;
  readonly rated?: boolean;
  readonly clock: number;
}

/** With neither field, it is all of the player's games. */
export interface Scope {
  readonly tournament?: string;
  readonly series?: Series;
}

const CLOCK_SECONDS = { least: 5, most: 600 };

/** Whether the bot has time for a move, and will not wait for hours on an opponent who has gone. */
export function hasFairClock({ turnSeconds }: Rules): boolean {
  return turnSeconds !== null && turnSeconds >= CLOCK_SECONDS.least && turnSeconds <= CLOCK_SECONDS.most;
}

export function coversGame(scope: Scope, game: GameView): boolean {
  if (game.tournament !== null) return coversTournament(scope, game.tournament);
  return scope.series ? isOfSeries(scope.series, game) : scope.tournament === undefined;
}

export function coversTournament({ tournament, series }: Scope, id: string): boolean {
  return !series && (tournament ?? id) === id;
}

/** Whether a game is one that this series could have asked for, perhaps before a restart. */
function isOfSeries({ against, preset, rated = false, clock }: Series, game: GameView): boolean {
  const isAlike = game.preset === preset && game.rated === rated && game.rules.turnSeconds === clock;
  if (!isAlike || game.you === null || game.previous) return false;
  if (against === undefined) return game.opponent === "human" && !game.challenge && !game.listed;
  return game.level ? game.level === matchName(against, LEVELS) : game.you === 0 && sameHandle(game.challenge, against);
}
