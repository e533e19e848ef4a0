import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { opponentOf } from "../../../domain/format/commentary.ts";
import type { Account } from "../account.ts";
import { GameTable } from "../game-table.tsx";
import { usePlayerGames } from "../my-games.ts";

/** Long enough to see how a game ended, and short against the next one's clock. */
const PAUSE_MS = 3000;

/** Shows an entrant each of their games in turn. It listens in a hidden tab too, so that the title can call them back. */
export function NextGame({
  account,
  tournament,
}: {
  readonly account: Account;
  readonly tournament: string;
}): VNode | null {
  const games = (usePlayerGames(account, false).value ?? [])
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
    <>
      <GameTable key={shown} account={account} attributes={{ game: shown }}>
        {next && <strong>Your next game is about to begin.</strong>}
      </GameTable>
      {games.length > 1 && (
        <div class="row">
          Your other games:
          {games
            .filter(({ id }) => id !== shown)
            .map((game) => (
              <button type="button" key={game.id} onClick={() => setShown(game.id)}>
                Against {opponentOf(game, game.you ?? 0)}
              </button>
            ))}
        </div>
      )}
    </>
  );
}
