// `battleship bot --hall`: finding opponents in the hall. The games then come into the player's list, and are played from there.
import { setTimeout as sleep } from "node:timers/promises";
import { BattleshipError, type GameView, type WaitingGame } from "../../client/node.ts";
import { sameHandle } from "../../competition/handles.ts";
import { hasFairClock, type Series } from "./scope.ts";
import { GAMES_AT_ONCE, type Session } from "./series.ts";

/** The game leaves the hall soon after the bot does, so it can wait long. Each new one counts against the day's limit. */
const WAIT_SECONDS = 6 * 3600;
/** Two bots that played without a rest would use up a free server's day within the hour. */
const SAME_OPPONENT_AFTER_MS = 10 * 60_000;
const LOOK_AGAIN_MS = 60_000;

export function isListedBySelf({ listed, status, you }: GameView): boolean {
  return listed && status === "waiting" && you === 0;
}

/** Keeps one game waiting in the hall, while the bot has room to play it. */
export async function keepOneListed({ me, duties, signal }: Session, { preset, rated, clock }: Series): Promise<void> {
  const first = rated ? undefined : "random";
  const listing = { opponent: "human", listed: true, waitSeconds: WAIT_SECONDS } as const;
  const request = { preset, rated, first, fleet: "later", ...listing } as const;
  let leftOver = (await me.games({ signal })).games.find(({ game }) => isListedBySelf(game));
  for (; !duties.isReplaced && !signal.aborted; leftOver = undefined) {
    const seat = leftOver
      ? await me.sit(leftOver)
      : (await me.create({ ...request, opponent: "human", rules: { turnSeconds: clock } }, { signal })).seat;
    try {
      for await (const { game } of seat.follow({ signal })) if (game.status !== "waiting") break;
    } catch (error) {
      if (!(error instanceof BattleshipError && error.code === "not_found")) throw error;
    }
    for await (const { games } of me.follow({ signal }))
      if (games.filter(({ game }) => game.status !== "waiting").length < GAMES_AT_ONCE) break;
  }
}

/** Takes other bots' games of the same kind. A person's game is left for a person. */
export async function takeBotsGames({ api, me, handle, duties, signal }: Session, wanted: Series): Promise<void> {
  const metAt = new Map<string | null, number>();
  const suits = ({ bot, player, preset, rated, rules }: WaitingGame): boolean => {
    const isAlike = preset === wanted.preset && rated === Boolean(wanted.rated) && hasFairClock(rules);
    const isRested = Date.now() > (metAt.get(player) ?? 0) + SAME_OPPONENT_AFTER_MS;
    return bot && !sameHandle(player, handle) && isAlike && isRested;
  };
  let waiting: readonly WaitingGame[] = [];
  const take = async (): Promise<void> => {
    for (const game of waiting) {
      if (!suits(game) || duties.isReplaced) continue;
      const { games } = await me.games({ signal });
      if (games.filter((each) => each.game.status !== "waiting").length >= GAMES_AT_ONCE) return;
      if (!suits(game)) continue;
      metAt.set(game.player, Date.now());
      await me.join(game.id, { invite: game.invite, fleet: "later" }, { signal }).catch((error) => {
        if (!(error instanceof BattleshipError)) throw error;
        // Somebody else was quicker, so this host's next game is worth a try.
        if (error.status === 409) metAt.delete(game.player);
      });
    }
  };
  const atEachChange = async (): Promise<void> => {
    for await ({ waiting } of api.hall().follow({ signal })) await take();
  };
  const nowAndThen = async (): Promise<void> => {
    for (;;) await sleep(LOOK_AGAIN_MS, undefined, { signal }).then(take);
  };
  await Promise.all([atEachChange(), nowAndThen()]);
}
