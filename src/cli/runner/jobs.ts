// The things that `battleship bot` can be asked to do.
import { setTimeout as sleep } from "node:timers/promises";
import type { GameView, PlayerClient, PlayOptions } from "../../client/node.ts";
import { isOffer } from "../../client/player/my-games.ts";
import { sameHandle } from "../../competition/handles.ts";
import { escapeUnprintable } from "../../domain/format/text.ts";
import type { TournamentLink } from "../tournament/link.ts";
import { formatStandings } from "../tournament/standings.ts";
import type { Duties } from "./duties.ts";
import { isListedBySelf, keepOneListed, takeBotsGames } from "./hall.ts";
import { hasFairClock, type Scope, type Series } from "./scope.ts";
import { GAMES_AT_ONCE, outageReporter, playSeries, type Session } from "./series.ts";

export interface Job {
  readonly scope: Scope;
  /** What must succeed before an earlier bot under this handle is told to make way. */
  prepare?(session: Session): Promise<void>;
  run(session: Session): Promise<void>;
  /** The waiting games that it has asked for, and withdraws when it is stopped. */
  isOwnOffer?(game: GameView): boolean;
}

/** The standings can be final a moment before the last game's own socket says so. */
const LAST_LINES_MS = 1000;
/** A tournament hears of a timeout within five seconds of the bot, so the bot asks to come back both soon and after that. */
const REJOIN_DELAYS_MS = [200, 6000];

const accepts = ({ rules }: GameView): boolean => hasFairClock(rules);

export function openToAll(): Job {
  return {
    scope: {},
    run(session) {
      console.error("Waiting for challenges and tournament games. Press Ctrl-C to stop.");
      return playMyGames(session, accepts);
    },
  };
}

export function inHall(wanted: Series): Job {
  return {
    scope: {},
    isOwnOffer: isListedBySelf,
    async run(session) {
      console.error("Waiting in the hall, and for challenges and tournament games. Press Ctrl-C to stop.");
      await Promise.all([
        playMyGames(session, accepts),
        keepOneListed(session, wanted),
        takeBotsGames(session, wanted),
      ]);
    },
  };
}

export function inSeries(series: Series, games: number): Job {
  return {
    scope: { series },
    isOwnOffer: (game) => game.status === "waiting" && !isOffer(game),
    run(session) {
      console.error(series.against === undefined ? "Looking for opponents." : `Asking ${series.against} to play.`);
      return playSeries(session, series, games);
    },
  };
}

export function inTournament({ id, invite }: TournamentLink): Job {
  return {
    scope: { tournament: id },
    async prepare({ me, contestant, signal }) {
      const cup = me.tournament(id);
      contestant.keepStarted((await cup.read({ signal })).tournament.atOnce);
      const { name, status } = (await cup.join(invite, { signal })).tournament;
      console.error(`Entered in ${escapeUnprintable(name)}.${status === "open" ? " Waiting for it to start." : ""}`);
    },
    async run(session) {
      const { me, handle, signal } = session;
      const cup = me.tournament(id);
      const statusOnly = (await cup.read({ signal })).tournament.format !== "knockout";
      const finished = async (): Promise<void> => {
        let wasOut = false;
        for await (const { tournament } of cup.follow({ statusOnly, signal })) {
          const place = tournament.standings.find(({ player }) => sameHandle(player, handle))?.place;
          const isOut = !statusOnly && tournament.status === "running" && typeof place === "number";
          if (isOut && !wasOut)
            console.error(`Knocked out, in place ${place}. Waiting for the end, unless you press Ctrl-C.`);
          wasOut = isOut;
          if (tournament.status !== "finished") continue;
          // When a tournament is stopped, the games in progress play on.
          for await (const { games } of me.follow({ signal }))
            if (games.every(({ game }) => game.tournament !== id)) break;
          await sleep(LAST_LINES_MS);
          console.log(`\n${formatStandings(tournament)}`);
        }
      };
      await Promise.race([playMyGames(session), finished()]);
    },
  };
}

/** Plays the games that come into the player's list, until the signal. */
function playMyGames({ me, contestant, duties, signal }: Session, accepts?: PlayOptions["accepts"]): Promise<void> {
  const rejoinTimers = REJOIN_DELAYS_MS.map((ms) => setTimeout(() => rejoin(me, duties, signal), ms));
  const rejoinSoon = (): void => {
    for (const timer of rejoinTimers) timer.refresh();
  };
  return me.play(contestant.shoot, {
    signal,
    accepts,
    atOnce: GAMES_AT_ONCE,
    only: (game) => duties.hasGame(game) && !(duties.isReplaced && isOffer(game)),
    place: contestant.place,
    onFinished(played) {
      if (played.game.tournament && played.game.reason === "timeout") rejoinSoon();
      // A listed game that nobody took has no line.
      if (!played.game.listed || !played.game.seats.includes(null)) contestant.finish(played);
    },
    onError(error, game) {
      if (!isOffer(game)) console.error(escapeUnprintable(`battleship: game ${game.id}: ${(error as Error).message}`));
      contestant.release(game);
    },
    onConnection: outageReporter(rejoinSoon),
  });
}

/**
 * An outage can time a bot out until it is withdrawn. Joining without an invite undoes that and nothing else, so it is
 * safe to try. A refusal means that the organizer removed the bot, or that the player never entered, and both stand.
 */
async function rejoin(me: PlayerClient, duties: Duties, signal: AbortSignal): Promise<void> {
  const ids = await duties.tournaments(signal).catch(() => []);
  await Promise.allSettled(ids.map((id) => me.tournament(id).join(undefined, { signal })));
}
