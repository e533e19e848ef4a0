// `battleship bot --against` and `--match`: a set number of games that the bot asks for itself.
import { BattleshipError, type GameClient, type GameView, type PlayerClient, playGame } from "../../client/node.ts";
import { Slots } from "../../client/player/slots.ts";
import { sameHandle } from "../../competition/handles.ts";
import { matchName } from "../../domain/input/names.ts";
import type { PresetName } from "../../domain/rules/presets.ts";
import { LEVELS } from "../../domain/rules/rules.ts";
import { USUAL_SECONDS } from "../../domain/rules/settings.ts";
import { MAX_CHALLENGES } from "../../protocol/limits.ts";
import type { Contestant } from "./contestant.ts";

export interface Series {
  /** A level or a handle. Without it, whoever a quick match brings. */
  readonly against?: string;
  readonly games: number;
  readonly preset: PresetName;
  readonly rated?: boolean;
}

export const GAMES_AT_ONCE = 8;

/** Whether a game is one that this series could have asked for, as after a restart. */
export function belongsTo({ against, preset, rated = false }: Series, game: GameView): boolean {
  const isAlike =
    game.preset === preset && game.rated === rated && game.rules.turnSeconds === USUAL_SECONDS && !game.tournament;
  if (!isAlike || game.you === null || game.previous) return false;
  if (against === undefined) return game.opponent === "human" && !game.challenge;
  return game.level ? game.level === matchName(against, LEVELS) : game.you === 0 && sameHandle(game.challenge, against);
}

export async function playSeries(
  me: PlayerClient,
  contestant: Contestant,
  series: Series,
  signal: AbortSignal,
): Promise<void> {
  const unfinished = (await me.games({ signal })).games.filter(({ game }) => belongsTo(series, game));
  const waiting = new Slots(series.against === undefined ? 1 : MAX_CHALLENGES);
  let toPlay = Math.max(series.games, unfinished.length);

  /** After a failure no more are asked for, but those that are going are played out. */
  let hasFailed = false;

  /** False if nobody came in time. */
  const playOne = async (): Promise<boolean> => {
    const entry = unfinished.shift();
    let seat: GameClient | undefined;
    const free = entry && entry.game.status !== "waiting" ? () => {} : await waiting.take();
    try {
      if (hasFailed && !entry) return true;
      seat = entry ? await me.sit(entry) : await askForGame(me, series, signal);
      const played = await playGame(seat, contestant.shoot, { place: contestant.place, onSeated: free, signal });
      const { seats, reason, challenge } = played.game;
      if (!seats.includes(null)) await contestant.finish(played);
      else if (reason !== "unmatched")
        throw new Error(challenge ? `${challenge} declined the challenge.` : "The quick match was called off.");
      return !seats.includes(null);
    } catch (error) {
      const isDeleted = seat && error instanceof BattleshipError && error.code === "not_found";
      hasFailed ||= !isDeleted;
      if (!isDeleted) throw error;
      console.error(`battleship: game ${seat?.id} was deleted.`);
      return true;
    } finally {
      free();
    }
  };

  const work = async (): Promise<void> => {
    while (toPlay-- > 0 && !hasFailed) while (!(await playOne()));
  };
  const outcomes = await Promise.allSettled(Array.from({ length: GAMES_AT_ONCE }, work));
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
}

async function askForGame(
  me: PlayerClient,
  { against, preset, rated }: Series,
  signal: AbortSignal,
): Promise<GameClient> {
  const request = { preset, rated, fleet: "later", rules: { turnSeconds: USUAL_SECONDS } } as const;
  if (against === undefined) return (await me.match(request, { signal })).seat;
  const level = matchName(against, LEVELS);
  // A challenge lapses and is made again, so that one from a bot that was killed is not taken up and won on time.
  const opponent = level
    ? ({ opponent: "computer", level } as const)
    : { challenge: against, waitSeconds: USUAL_SECONDS };
  return (await me.create({ ...request, ...opponent, first: rated ? undefined : "random" }, { signal })).seat;
}
