import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { formatFragment, type Link, parseFragment, tournamentPath } from "../../../client/game/link.ts";
import type { GameView } from "../../../client/index.ts";
import { savedSeat } from "../../element/seat-storage.ts";
import { type Account, useAccount } from "../account.ts";
import { GameTable } from "../game-table.tsx";
import { useLoad } from "../hooks.ts";
import { Menu } from "../menu.tsx";
import { keepSeats } from "../my-games.ts";
import { showPage } from "../parts.tsx";
import type { NewGame } from "../setup.ts";
import { YourGames } from "../your-games.tsx";

/** A game that is being started, one that the address names, or with neither, the menu. */
interface Screen {
  readonly key: number;
  readonly start?: NewGame;
  readonly link?: Link;
}

let screens = 0;

function screenOfAddress(): Screen {
  return { key: screens++, link: parseFragment(location.hash) };
}

function Home(): VNode {
  const account = useAccount();
  const [screen, setScreen] = useState(screenOfAddress);
  useEffect(() => {
    const follow = (): void => {
      setScreen(screenOfAddress());
      scrollTo(0, 0);
    };
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);

  // Starting is a step of its own in the history, so that Back leads to the menu even before the game exists.
  const onStart = (start: NewGame): void => {
    history.pushState(null, "", "/");
    setScreen({ key: screens++, start });
    scrollTo(0, 0);
  };
  if (screen.start || screen.link)
    return <Table key={screen.key} account={account} start={screen.start} link={screen.link} />;
  return (
    <Menu rival={new URLSearchParams(location.hash.slice(1)).get("challenge") ?? ""} onStart={onStart}>
      <YourGames />
    </Menu>
  );
}

function Table({
  account,
  start,
  link,
}: Omit<Screen, "key"> & { readonly account: Account | undefined }): VNode | null {
  const [game, setGame] = useState<GameView>();
  // On a device that has only the key, the seat must be fetched before the element looks for it.
  const needsSeat = account && link && link.shot === undefined && !savedSeat(location.origin, link.id).token;
  const { value: isReady, error } = useLoad<boolean>(async (show, signal) => {
    if (needsSeat) {
      const { games } = await account.me.games({ signal });
      keepSeats(account, games);
      const invite = games.find(({ token, game }) => game.id === link.id && !token)?.invite;
      if (invite) history.replaceState(null, "", formatFragment({ id: link.id, invite }));
    }
    show(true);
  }, []);
  // With the game in the address, a reload resumes it.
  const onGame = (shown: GameView): void => {
    if (!parseFragment(location.hash)) history.replaceState(null, "", formatFragment({ id: shown.id }));
    setGame(shown);
  };
  if (needsSeat && !isReady && !error) return null;
  const toTournament = game?.tournament && (
    <a class="button" href={tournamentPath({ id: game.tournament })}>
      To the tournament
    </a>
  );
  const toMenu = (
    <a class="button" href="/">
      {game && game.status !== "finished" ? "Your games" : "New game"}
    </a>
  );
  return (
    <>
      <GameTable account={account} attributes={start?.attributes ?? {}} asPlayer={start?.asPlayer} onGame={onGame}>
        {toTournament || toMenu}
      </GameTable>
      {game?.status !== "finished" && (
        <nav class="row after-game" aria-label="Leave this game">
          {toMenu}
          {toTournament}
        </nav>
      )}
    </>
  );
}

showPage(Home);
