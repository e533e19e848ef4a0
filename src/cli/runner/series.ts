// `battleship bot --against` and `--match`: a set number of games that the bot asks for itself.
import { type Battleship, BattleshipError, type GameClient, type PlayerClient, playGame } from "../../client/node.ts";
import { Slots } from "../../client/player/slots.ts";
import { matchName } from "../../domain/input/names.ts";
import { LEVELS } from "../../domain/rules/rules.ts";
import { USUAL_SECONDS } from "../../domain/rules/settings.ts";
import { MAX_CHALLENGES, MAX_RATED_AGAINST_COMPUTER } from "../../protocol/limits.ts";
import { describeOutage } from "../connect.ts";
import type { Contestant } from "./contestant.ts";
import type { Duties } from "./duties.ts";
import type { Series } from "./scope.ts";

/** What a job works with. */
export interface Session {
  readonly api: Battleship;
  readonly me: PlayerClient;
  readonly handle: string;
  readonly contestant: Contestant;
  readonly duties: Duties;
  readonly signal: AbortSignal;
}

export const GAMES_AT_ONCE = 8;
/** A bot that is online accepts a challenge well within this. */
const SLOW_ANSWER_MS = 3000;

/** Makes a listener for `onConnection` that says each change once, however many connections report it. */
export function outageReporter(onReturn?: () => void): (connected: boolean, error?: BattleshipError) => void {
  let outage = "";
  return (connected, error) => {
    const news = connected ? "" : describeOutage(error);
    if (news !== outage) console.error(news || "Connected again.");
    if (connected && outage) onReturn?.();
    outage = news;
  };
}

/** Unfinished games of the same kind, as after a restart, are played first and count towards `games`. */
export async function playSeries(
  { me, contestant, duties, signal }: Session,
  series: Series,
  games: number,
): Promise<void> {
  const unfinished = (await me.games({ signal })).games.filter(({ game }) => duties.hasGame(game));
  const waiting = new Slots(series.against === undefined ? 1 : MAX_CHALLENGES);
  let toPlay = Math.max(games, unfinished.length);

  const onConnection = outageReporter();
  const whom = series.against ?? "an opponent";
  const slowAnswer = setTimeout(
    () => console.error(`Waiting for ${whom} to come online. Press Ctrl-C to stop.`),
    SLOW_ANSWER_MS,
  );

  /** After a failure no more games are asked for, but those that are going are played out. */
  let hasFailed = false;

  /** Gives false if no opponent came in time, so that the game is asked for again. */
  const playOne = async (): Promise<boolean> => {
    const entry = unfinished.shift();
    let seat: GameClient | undefined;
    const free = entry && entry.game.status !== "waiting" ? () => {} : await waiting.take();
    try {
      if ((hasFailed || duties.isReplaced) && !entry) return true;
      seat = entry ? await me.sit(entry) : await askForGame(me, series, signal);
      const onSeated = (): void => {
        clearTimeout(slowAnswer);
        free();
      };
      const played = await playGame(seat, contestant.shoot, {
        place: contestant.place,
        onSeated,
        onConnection,
        signal,
      });
      const { seats, reason, challenge } = played.game;
      if (!seats.includes(null)) contestant.finish(played);
      else if (reason !== "unmatched")
        throw new Error(challenge ? `${challenge} declined the challenge.` : "The quick match was called off.");
      return !seats.includes(null);
    } catch (error) {
      const isDeleted = seat && error instanceof BattleshipError && error.code === "not_found";
      hasFailed ||= !isDeleted;
      if (!isDeleted) throw error;
      if (seat) contestant.release(seat);
      console.error(`battleship: game ${seat?.id} was deleted.`);
      return true;
    } finally {
      free();
    }
  };

  const work = async (): Promise<void> => {
    while (toPlay-- > 0 && !hasFailed && !duties.isReplaced) while (!(await playOne()));
  };
  const isLimited = series.rated && matchName(series.against, LEVELS);
  const atOnce = isLimited ? MAX_RATED_AGAINST_COMPUTER : GAMES_AT_ONCE;
  const outcomes = await Promise.allSettled(Array.from({ length: atOnce }, work));
  clearTimeout(slowAnswer);
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
}

async function askForGame(
  me: PlayerClient,
  { against, preset, rated, clock }: Series,
  signal: AbortSignal,
): Promise<GameClient> {
  const request = { preset, rated, fleet: "later", rules: { turnSeconds: clock } } as const;
  if (against === undefined) return (await me.match(request, { signal })).seat;
  const level = matchName(against, LEVELS);
  // A challenge lapses and is made again, so that one from a bot that was killed is not taken up and won on time.
  const opponent = level
    ? ({ opponent: "computer", level } as const)
    : { challenge: against, waitSeconds: USUAL_SECONDS };
  return (await me.create({ ...request, ...opponent, first: rated ? undefined : "random" }, { signal })).seat;
}
