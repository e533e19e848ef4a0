import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { MyGame } from "../../client/index.ts";
import { isOffer } from "../../client/player/my-games.ts";
import { dueFromYou } from "../../domain/format/commentary.ts";
import { saveSeat } from "../element/seat-storage.ts";
import { type Account, api, useAccount } from "./account.ts";
import { describeError, useAction, useIsVisible, useTitle } from "./hooks.ts";
import { useAnonymousGames, usePlayerGames } from "./my-games.ts";
import { Confirm, gameHref, Handle, Name, Problem, titleOf } from "./parts.tsx";

/** More would push the menu off a phone's screen. */
const SHOWN_AT_FIRST = 4;

export function YourGames(): VNode | null {
  const account = useAccount();
  const isHidden = !useIsVisible();
  const [showsAll, setShowsAll] = useState(false);
  const [ended, setEnded] = useState<readonly string[]>([]);
  const { value: own = [], error } = usePlayerGames(account, isHidden);
  const urgency = ({ game }: MyGame): number => (dueFromYou(game) ? (game.opponent === "human" ? 2 : 1) : 0);
  const games = [...own, ...useAnonymousGames(isHidden)]
    .filter(({ game }) => !ended.includes(game.id))
    .sort((a, b) => urgency(b) - urgency(a));
  const awaited = games.filter((entry) => urgency(entry) === 2).length;
  useTitle(awaited > 0 ? `(${awaited}) Battleship` : "Battleship");
  if (games.length === 0 && !error) return null;
  return (
    <section class="games" aria-labelledby="your-games">
      <h2 id="your-games">Your games</h2>
      <Problem>{error ? describeError(error) : ""}</Problem>
      <ul class="card list">
        {games.slice(0, showsAll ? undefined : SHOWN_AT_FIRST).map((entry) => (
          <Game
            key={entry.game.id}
            entry={entry}
            account={account}
            onEnd={() => setEnded((ids) => [...ids, entry.game.id])}
          />
        ))}
      </ul>
      {!showsAll && games.length > SHOWN_AT_FIRST && (
        <button type="button" onClick={() => setShowsAll(true)}>
          Show all {games.length}
        </button>
      )}
    </section>
  );
}

function Game({
  entry,
  account,
  onEnd,
}: {
  readonly entry: MyGame;
  readonly account: Account | undefined;
  readonly onEnd: () => void;
}): VNode {
  const { run, error } = useAction();
  const { game, token } = entry;
  const { id, you, status, opponent, rated } = game;
  const other = game.seats[you === 0 ? 1 : 0];
  const due = dueFromYou(game);
  const seat = api.game(id, token ?? account?.key);
  const end = (how: "cancel" | "concede"): void =>
    run(async () => {
      await seat[how]();
      if (token) saveSeat(location.origin, id, { over: true });
      if (game.previous) saveSeat(location.origin, game.previous, { calledOff: true });
      onEnd();
    });
  const accept = (): void =>
    run(async () => {
      if (token) await api.game(String(game.previous), token).rematch("later");
      else
        saveSeat(location.origin, id, {
          token: (await account?.me.sit(entry, "later"))?.token,
          owner: account?.handle,
        });
      location.assign(gameHref(id));
    });

  return (
    <li>
      <span>
        {opponent === "none" ? (
          "Solo"
        ) : other ? (
          <Name {...other} level={game.level} />
        ) : game.challenge ? (
          <Handle handle={game.challenge} />
        ) : game.previous ? (
          "Rematch"
        ) : (
          "Open invite"
        )}{" "}
        {isOffer(game) && <strong>{due}: </strong>}
        <span class="note">
          {[
            titleOf(game.preset),
            rated && "rated",
            game.tournament && "tournament",
            game.rules.turnSeconds && `${game.rules.turnSeconds} s a move`,
          ]
            .filter(Boolean)
            .join(", ")}
        </span>
      </span>
      <span class="row">
        {!isOffer(game) && (
          <a href={gameHref(id)} class={due ? "button primary" : "button"}>
            {due ?? (status === "playing" ? "Their turn" : "Waiting")}
          </a>
        )}
        {isOffer(game) && (
          <button type="button" class="primary" onClick={accept}>
            Accept
          </button>
        )}
        {status === "waiting" && (
          <button type="button" onClick={() => end("cancel")}>
            {isOffer(game) ? "Decline" : "Cancel"}
          </button>
        )}
        {opponent !== "human" && !rated && !game.tournament && (
          <Confirm label="Drop" really="Really drop it?" onConfirm={() => end("concede")} />
        )}
      </span>
      <Problem>{error}</Problem>
    </li>
  );
}
