import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { GameView, MyGame } from "../../../client/index.ts";
import { isOffer } from "../../../client/player/my-games.ts";
import { saveSeat } from "../../element/seat-storage.ts";
import { useSignedIn } from "../account/signed-in.ts";
import { Handle, Name } from "../players/names.tsx";
import { api } from "../server.ts";
import { Confirm, Problem } from "../ui/controls.tsx";
import { useAction, useIsVisible, useLoad, useTitle } from "../ui/hooks.ts";
import { timeAgo } from "../ui/words.ts";
import { usePlayerGames, useSeatGames } from "./follow-games.ts";
import { describeMode, describeNews, describeTurn, isAwaited, isDue, mostUrgentFirst } from "./game-list.ts";
import { gameHref } from "./screen.ts";

/** More would push the menu off a phone's screen. */
const SHOWN_AT_FIRST = 4;

export function YourGames(): VNode | null {
  const isHidden = !useIsVisible();
  const [showsAll, setShowsAll] = useState(false);
  const [closed, setClosed] = useState<readonly string[]>([]);
  const listed = usePlayerGames(useSignedIn(), isHidden);
  const seated = useSeatGames(listed.games, isHidden);
  const games = mostUrgentFirst([...(listed.games ?? []), ...(seated.games ?? [])]).filter(
    ({ game }) => !closed.includes(game.id),
  );
  const awaited = games.filter(({ game }) => isAwaited(game)).length;
  useTitle(awaited > 0 ? `(${awaited}) Battleship` : "Battleship");

  const close = ({ token, game: { id } }: MyGame): void => {
    if (token) saveSeat(location.origin, id, { over: true });
    setClosed((ids) => [...ids, id]);
  };
  const isFailing = listed.isFailing || seated.isFailing;
  const finished = games.filter(({ game }) => game.status === "finished");
  if (games.length === 0 && !isFailing) return null;
  return (
    <section class="games" aria-labelledby="your-games">
      <h2 id="your-games">Your games</h2>
      <Problem>{isFailing && "Your games cannot be loaded just now. Trying again…"}</Problem>
      <ul class="card list">
        {games.slice(0, showsAll ? undefined : SHOWN_AT_FIRST).map((entry) => (
          <Row key={entry.game.id} entry={entry} onClose={() => close(entry)} />
        ))}
      </ul>
      <div class="row">
        {!showsAll && games.length > SHOWN_AT_FIRST && (
          <button type="button" onClick={() => setShowsAll(true)}>
            Show all {games.length}
          </button>
        )}
        {finished.length > 1 && (
          <button type="button" onClick={() => finished.forEach(close)}>
            Dismiss all results
          </button>
        )}
      </div>
    </section>
  );
}

function Row({ entry, onClose }: { readonly entry: MyGame; readonly onClose: () => void }): VNode {
  const player = useSignedIn();
  const { run, error } = useAction();
  const { game, token } = entry;
  const { id, status, opponent, rated } = game;
  const isOver = status === "finished";
  const when = useLastChange(game);
  const end = (how: "cancel" | "concede"): void =>
    run(async () => {
      await api.game(id, token ?? player?.key)[how]();
      if (game.previous) saveSeat(location.origin, game.previous, { calledOff: true });
      onClose();
    });
  const accept = (): void =>
    run(async () => {
      if (token) await api.game(String(game.previous), token).rematch("later");
      else
        saveSeat(location.origin, id, { token: (await player?.me.sit(entry, "later"))?.token, owner: player?.handle });
      location.assign(gameHref(id));
    });

  return (
    <li>
      <div>
        <Opponent game={game} /> <strong role="status">{describeNews(game)}</strong>
        <p class="note">{[...describeMode(game), ...(when ? [when] : [])].join(" · ")}</p>
      </div>
      <span class="row">
        {isOffer(game) ? (
          <button type="button" class="primary" onClick={accept}>
            Accept
          </button>
        ) : (
          !(isOver && game.seats.includes(null)) && (
            <a href={gameHref(id)} class={isDue(game) ? "button primary" : "button"}>
              {describeTurn(game)}
            </a>
          )
        )}
        {status === "waiting" && (
          <button type="button" onClick={() => end("cancel")}>
            {isOffer(game) ? "Decline" : "Cancel"}
          </button>
        )}
        {isOver && (
          <button type="button" onClick={onClose}>
            Dismiss
          </button>
        )}
        {!isOver && opponent !== "human" && !rated && !game.tournament && (
          <Confirm label="Drop" really="Really drop it?" onConfirm={() => end("concede")} />
        )}
      </span>
      <Problem>{error}</Problem>
    </li>
  );
}

function Opponent({ game }: { readonly game: GameView }): VNode {
  const other = game.seats[game.you === 0 ? 1 : 0];
  if (game.opponent === "none") return <span>{game.puzzle ? `Puzzle of ${game.puzzle.day}` : "Solo"}</span>;
  if (other) return <Name {...other} level={game.level} />;
  if (game.challenge) return <Handle handle={game.challenge} />;
  return <span>{game.previous ? "Rematch" : "Open invite"}</span>;
}

/** How long ago something last happened in a game. A view does not say, but its newest event does. */
function useLastChange({ id, version }: GameView): string | undefined {
  return useLoad<string>(
    async (show, signal) => {
      const { game, events } = await api.game(id).read({ after: version - 1, signal });
      const newest = events.at(-1);
      if (newest) show(timeAgo(Date.parse(newest.time), Date.parse(game.now)));
    },
    [id, version],
  ).value;
}
