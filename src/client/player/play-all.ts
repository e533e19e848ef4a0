import type { GameView } from "../../domain/game/view.ts";
import type { MyGame, MyGamesReply } from "../../protocol/wire/players.ts";
import type { GameClient } from "../game/game-client.ts";
import { type PlayedGame, type PlayGameOptions, playGame, type Shooter } from "../game/play-game.ts";
import type { ReconnectOptions } from "../transport/follow.ts";
import type { CallOptions } from "../transport/transport.ts";
import { isOffer } from "./my-games.ts";
import { Slots } from "./slots.ts";

export interface PlayOptions extends Omit<PlayGameOptions, "onSeated"> {
  /** Which games of the list to have anything to do with. Default: all. */
  readonly only?: (game: GameView) => boolean;
  /** Whether to accept a challenge or a rematch, or else decline it. Default: accept. */
  readonly accepts?: (game: GameView) => boolean;
  /** How many games to play at once, apart from tournament games, which never wait. Default: 8. */
  readonly atOnce?: number;
  readonly onFinished?: (played: PlayedGame) => unknown;
  /** One game could not be accepted or played, as when it is deleted. The others go on. */
  readonly onError?: (error: unknown, game: GameView) => unknown;
}

/** A list that was read just before a game ended still has it, so ended games are remembered for a while. */
const MAX_REMEMBERED = 1000;

/** What the loop needs of a player. */
export interface ListAccess {
  follow(options: ReconnectOptions, isKnown: (id: string) => boolean): AsyncIterable<MyGamesReply>;
  sit(entry: MyGame, fleet: "later", options: CallOptions): Promise<GameClient>;
  decline(entry: MyGame, options: CallOptions): Promise<unknown>;
}

/** Gives each game that enters a player's list a task of its own, so that one which fails stops no other. */
export async function playAll(me: ListAccess, shoot: Shooter, options: PlayOptions): Promise<void> {
  const { only, accepts, atOnce = 8, onFinished, onError } = options;
  const slots = new Slots(atOnce);
  // Each game has a signal of its own, since Node warns of a leak when many listen to one.
  const going = new Map<string, AbortController>();
  const over = new Set<string>();
  const isKnown = (id: string): boolean => going.has(id) || over.has(id);

  const attend = async (entry: MyGame, signal: AbortSignal): Promise<void> => {
    const { game } = entry;
    if (only?.(game) === false) return;
    if (isOffer(game) && accepts?.(game) === false) return void (await me.decline(entry, { signal }));
    let free: (() => void) | undefined;
    const takeSlot = async (): Promise<void> => {
      if (game.tournament === null) free ??= await slots.take();
    };
    try {
      // An offer is accepted only when there is room for it, since that starts the clock.
      if (isOffer(game)) await takeSlot();
      const seat = await me.sit(entry, "later", { signal });
      const played = await playGame(seat, shoot, { place: options.place, signal, onSeated: takeSlot });
      await onFinished?.(played);
    } finally {
      free?.();
    }
  };
  const forget = (id: string): void => {
    going.delete(id);
    if (over.add(id).size > MAX_REMEMBERED) over.delete(String(over.values().next().value));
  };

  try {
    for await (const { games } of me.follow(options, isKnown)) {
      for (const entry of games.filter(({ game }) => !isKnown(game.id))) {
        const stop = new AbortController();
        going.set(entry.game.id, stop);
        void attend(entry, stop.signal)
          .catch((error) => stop.signal.aborted || onError?.(error, entry.game))
          .finally(() => forget(entry.game.id));
      }
    }
  } finally {
    for (const stop of going.values()) stop.abort();
  }
}
