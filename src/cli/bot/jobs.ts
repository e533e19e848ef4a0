// The three things that `battleship bot` can be asked to do.
import { setTimeout as sleep } from "node:timers/promises";
import type { GameView, PlayedGame, PlayerClient, PlayOptions } from "../../client/node.ts";
import { isOffer } from "../../client/player/my-games.ts";
import { escapeUnprintable } from "../../domain/format/text.ts";
import type { TournamentLink } from "../tournament/link.ts";
import { formatStandings } from "../tournament/standings.ts";
import type { Contestant } from "./contestant.ts";
import { belongsTo, GAMES_AT_ONCE, playSeries, type Series } from "./series.ts";

export interface Job {
  /** Whether a game of the player's list is this job's. */
  owns(game: GameView): boolean;
  /** The one tournament that it is for. Without it, it plays the games of any. */
  readonly tournament?: string;
  run(me: PlayerClient, contestant: Contestant, signal: AbortSignal): Promise<void>;
}

const CLOCK_SECONDS = { least: 5, most: 600 };
/** The standings can be final a moment before the last game's own socket says so. */
const LAST_LINES_MS = 1000;

export function openToAll(): Job {
  const accepts = ({ rules: { turnSeconds } }: GameView): boolean =>
    turnSeconds !== null && turnSeconds >= CLOCK_SECONDS.least && turnSeconds <= CLOCK_SECONDS.most;
  return {
    owns: () => true,
    run(me, contestant, signal) {
      console.error("Waiting for challenges and tournament games. Press Ctrl-C to stop.");
      return me.play(contestant.shoot, { ...playOptions(contestant, signal), accepts });
    },
  };
}

export function inSeries(series: Series): Job {
  return {
    owns: (game) => belongsTo(series, game),
    run(me, contestant, signal) {
      console.error(series.against === undefined ? "Looking for opponents." : `Asking ${series.against} to play.`);
      return playSeries(me, contestant, series, signal);
    },
  };
}

export function inTournament({ id, invite = "" }: TournamentLink): Job {
  const owns = (game: GameView): boolean => game.tournament === id;
  return {
    owns,
    tournament: id,
    async run(me, contestant, signal) {
      const cup = me.tournament(id);
      const { name, status } = (await cup.join(invite, { signal })).tournament;
      console.error(`Entered in ${escapeUnprintable(name)}.${status === "open" ? " Waiting for it to start." : ""}`);
      const onFinished = async (played: PlayedGame): Promise<void> => {
        await contestant.finish(played);
        // An outage can time a bot out until it is withdrawn. It is plainly here now.
        if (played.game.reason === "timeout" && played.game.winner !== played.game.you)
          await cup.join(invite, { signal });
      };
      const playing = me.play(contestant.shoot, { ...playOptions(contestant, signal), only: owns, onFinished });
      const finished = async (): Promise<void> => {
        for await (const { tournament } of cup.follow({ statusOnly: true, signal })) {
          if (tournament.status !== "finished") continue;
          // A stop lets games in progress play on.
          for await (const { games } of me.follow({ signal })) if (!games.some(({ game }) => owns(game))) break;
          await sleep(LAST_LINES_MS);
          console.log(`\n${formatStandings(tournament)}`);
        }
      };
      await Promise.race([playing, finished()]);
    },
  };
}

function playOptions(contestant: Contestant, signal: AbortSignal): PlayOptions {
  let wasLost = false;
  return {
    signal,
    atOnce: GAMES_AT_ONCE,
    place: contestant.place,
    onFinished: contestant.finish,
    onError(error, game) {
      if (!isOffer(game)) console.error(escapeUnprintable(`battleship: game ${game.id}: ${(error as Error).message}`));
      return contestant.release(game);
    },
    onConnection(connected) {
      if (connected === wasLost)
        console.error(connected ? "Connected again." : "The connection is lost. Trying again…");
      wasLost = !connected;
    },
  };
}
