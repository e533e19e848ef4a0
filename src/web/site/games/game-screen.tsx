import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { formatFragment, parseFragment, tournamentPath } from "../../../client/game/link.ts";
import type { GameView } from "../../../client/index.ts";
import { savedSeat } from "../../element/seat-storage.ts";
import { useSignedIn } from "../account/signed-in.ts";
import { useLoad } from "../ui/hooks.ts";
import { saveSeatsOf } from "./follow-games.ts";
import { GamePanel } from "./game-panel.tsx";
import type { Screen } from "./screen.ts";

/** The home page while it shows a game, with the ways out of it. */
export function GameScreen(props: { readonly screen: Exclude<Screen, { kind: "menu" }> }): VNode | null {
  // The screen only says where to begin. From then on the element keeps the address up to date, through rematches too.
  const [screen] = useState(props.screen);
  const player = useSignedIn();
  const [game, setGame] = useState<GameView>();

  // A device that has only the player's key must fetch the seat before the element looks for it.
  const link = screen.kind === "game" ? screen.link : undefined;
  const [needsSeat] = useState(
    () => player && link && link.shot === undefined && !savedSeat(location.origin, link.id).token,
  );
  const { value: hasSeat, error } = useLoad<boolean>(async (show, signal) => {
    if (!needsSeat || !player || !link) return;
    const { games } = await player.me.games({ signal });
    saveSeatsOf(player, games);
    const invite = games.find(({ token, game }) => game.id === link.id && !token)?.invite;
    if (invite) history.replaceState(null, "", formatFragment({ id: link.id, invite }));
    show(true);
  }, []);
  if (needsSeat && !hasSeat && !error) return null;

  const onGame = (shown: GameView): void => {
    // With the game in the address, a reload resumes it.
    if (!parseFragment(location.hash)) history.replaceState(null, "", formatFragment({ id: shown.id }));
    setGame(shown);
  };
  const isOver = game?.status === "finished";
  const isNextGameDue = isOver && game.you !== null;
  const toTournament = game?.tournament && (
    <a class={isNextGameDue ? "button primary" : "button"} href={tournamentPath({ id: game.tournament })}>
      {isNextGameDue ? "On with the tournament" : "To the tournament"}
    </a>
  );
  const toMenu = (
    <a class="button" href="/">
      {isOver ? "New game" : game ? "Your games" : "Back to the menu"}
    </a>
  );
  return (
    <>
      <GamePanel {...(screen.kind === "new game" && screen.newGame)} onGame={onGame}>
        {toTournament || toMenu}
      </GamePanel>
      {!isOver && (
        <nav class="row after-game" aria-label="Leave this game">
          {toMenu}
          {toTournament}
        </nav>
      )}
    </>
  );
}
