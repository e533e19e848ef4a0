import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { formatFragment } from "../../../client/game/link.ts";
import type { GameView, MyGame } from "../../../client/index.ts";
import { isOffer } from "../../../client/player/my-games.ts";
import { DAILY } from "../../../competition/puzzle.ts";
import { saveSeat } from "../../element/seat-storage.ts";
import { formatDay } from "../../language/format.ts";
import { useSignedIn } from "../account/signed-in.ts";
import { Handle, Name } from "../players/names.tsx";
import { api } from "../server.ts";
import { Confirm, Problem } from "../ui/controls.tsx";
import { describeFailure } from "../ui/errors.ts";
import { useAction, useLoad, useTitle } from "../ui/hooks.ts";
import { timeAgo } from "../words/format.ts";
import { say } from "../words/say.ts";
import { describeMode, describeNews, describeTurn, isDue } from "./game-list.ts";
import { useMyGames } from "./my-games.ts";
import { gameHref } from "./screen.ts";
import { isShared } from "./shared-device.ts";

/** More would push the menu off a phone's screen. */
const SHOWN_AT_FIRST = 4;

export function YourGames(): VNode | null {
  const [showsAll, setShowsAll] = useState(false);
  const [closed, setClosed] = useState<readonly string[]>([]);
  const { games: all, awaited, failure } = useMyGames();
  const games = all.filter(({ game }) => !closed.includes(game.id));
  useTitle(undefined, awaited.filter(({ id }) => !closed.includes(id)).length);

  const close = ({ token, game: { id } }: MyGame): void => {
    if (token) saveSeat(location.origin, id, { over: true });
    setClosed((ids) => [...ids, id]);
  };
  const finished = games.filter(({ game }) => game.status === "finished");
  if (games.length === 0 && !failure) return null;
  return (
    <section class="games" aria-labelledby="your-games">
      <h2 id="your-games">{say("games.title")}</h2>
      <Problem>{failure ? describeFailure(failure, say("games.failing")) : ""}</Problem>
      <ul class="card list">
        {games.slice(0, showsAll ? undefined : SHOWN_AT_FIRST).map((entry) => (
          <Row key={entry.game.id} entry={entry} onClose={() => close(entry)} />
        ))}
      </ul>
      <div class="row">
        {!showsAll && games.length > SHOWN_AT_FIRST && (
          <button type="button" onClick={() => setShowsAll(true)}>
            {say("games.showAll", { count: games.length })}
          </button>
        )}
        {finished.length > 1 && (
          <button type="button" onClick={() => finished.forEach(close)}>
            {say("games.dismissAll")}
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
  const challenger = isOffer(game) && game.seats.find(Boolean)?.player;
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
            {say("games.accept")}
          </button>
        ) : (
          !(isOver && game.seats.includes(null)) && (
            <a href={hrefOf(game)} class={isDue(game) ? "button primary" : "button"}>
              {isShared(id) && !isOver ? say("games.resume") : describeTurn(game)}
            </a>
          )
        )}
        {status === "waiting" && (
          <button type="button" onClick={() => end("cancel")}>
            {say(isOffer(game) ? "games.decline" : "games.cancel")}
          </button>
        )}
        {isOver && (
          <button type="button" onClick={onClose}>
            {say("site.dismiss")}
          </button>
        )}
        {!isOver && (opponent !== "human" || isShared(id)) && !rated && !game.tournament && (
          <Confirm label={say("games.drop")} really={say("games.reallyDrop")} onConfirm={() => end("concede")} />
        )}
        {player && challenger && (
          <Confirm
            label={say("block.block")}
            really={say("block.really")}
            onConfirm={() => run(() => player.me.block(challenger).then(onClose))}
          />
        )}
      </span>
      <Problem>{error}</Problem>
    </li>
  );
}

/** The site's own puzzle has a page of its own. */
function hrefOf({ id, puzzle, preset }: GameView): string {
  return puzzle?.name === DAILY && preset === "classic" ? `/puzzle${formatFragment({ id })}` : gameHref(id);
}

function Opponent({ game }: { readonly game: GameView }): VNode {
  const other = game.seats[game.you === 0 ? 1 : 0];
  if (game.opponent === "none")
    return (
      <span>{game.puzzle ? say("games.puzzle", { day: formatDay(game.puzzle.day, say) }) : say("games.solo")}</span>
    );
  if (isShared(game.id)) return <span>{say("menu.shared")}</span>;
  if (other) return <Name {...other} level={game.level} />;
  if (game.challenge) return <Handle handle={game.challenge} />;
  return <span>{say(game.previous ? "games.rematch" : game.listed ? "games.listed" : "games.invite")}</span>;
}

/** How long ago something last happened in a game. A view does not say, but its newest event does. */
function useLastChange({ id, version }: GameView): string | undefined {
  const { value: age } = useLoad<number>(
    async (show, signal) => {
      const { game, events } = await api.game(id).read({ after: version - 1, signal });
      const newest = events.at(-1);
      if (newest) show(Date.parse(game.now) - Date.parse(newest.time));
    },
    [id, version],
  );
  return age === undefined ? undefined : timeAgo(0, age);
}
