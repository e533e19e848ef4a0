import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { opponentOf } from "../../../domain/game/viewing.ts";
import type { SignedInPlayer } from "../account/signed-in.ts";
import { usePlayerGames } from "../games/follow-games.ts";
import { GamePanel } from "../games/game-panel.tsx";
import { say } from "../words/say.ts";

/** Long enough to see how a game ended, and short against the next one's clock. */
const PAUSE_MS = 3000;

interface NextGameProps {
  readonly player: SignedInPlayer;
  readonly tournament: string;
  /** Whether the player may still be given games that are not yet in their list. */
  readonly hasMore: boolean;
}

/** Shows an entrant each of their games in turn. It listens in a hidden tab too, so that the title can call them back. */
export function NextGame({ player, tournament, hasMore }: NextGameProps): VNode | null {
  const games = (usePlayerGames(player, false).games ?? [])
    .map(({ game }) => game)
    .filter((game) => game.tournament === tournament);
  const [shown, setShown] = useState<string>();
  const isGoing = games.some(({ id }) => id === shown);
  const next = isGoing ? undefined : games[0]?.id;
  useEffect(() => {
    if (!next) return undefined;
    const timer = setTimeout(() => setShown(next), shown ? PAUSE_MS : 0);
    return () => clearTimeout(timer);
  }, [next, shown]);
  useEffect(() => {
    if (shown) scrollTo(0, 0);
  }, [shown]);

  if (!shown) return null;
  return (
    <div class={next || hasMore ? "stack between-games" : "stack"}>
      <GamePanel key={shown} attributes={{ game: shown }}>
        {next && (
          <button type="button" class="primary" onClick={() => setShown(next)}>
            {say("cup.nextGame")}
          </button>
        )}
      </GamePanel>
      {games.length > 1 && (
        <div class="row">
          {say("cup.otherGames")}
          {games
            .filter(({ id }) => id !== shown)
            .map((game) => (
              <button type="button" key={game.id} onClick={() => setShown(game.id)}>
                {say("cup.against", { name: opponentOf(game, game.you ?? 0) })}
              </button>
            ))}
        </div>
      )}
    </div>
  );
}
