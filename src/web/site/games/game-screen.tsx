import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { formatFragment, parseFragment, tournamentPath } from "../../../client/game/link.ts";
import type { GameView } from "../../../client/index.ts";
import { savedSeat } from "../../element/seat-storage.ts";
import { useSignedIn } from "../account/signed-in.ts";
import { TellMe } from "../notices/tell-me.tsx";
import { Problem } from "../ui/controls.tsx";
import { describeError } from "../ui/errors.ts";
import { useLoad } from "../ui/hooks.ts";
import { say } from "../words/say.ts";
import { fetchPlayersSeat, takeLinkedSeat } from "./find-seat.ts";
import { GamePanel } from "./game-panel.tsx";
import { useMyGames } from "./my-games.ts";
import { NextGame } from "./next-game.tsx";
import { OtherDevice } from "./other-device.tsx";
import type { Screen } from "./screen.ts";
import { isShared } from "./shared-device.ts";
import { SharedGame } from "./shared-game.tsx";

/** The home page while it shows a game, with the ways out of it. */
export function GameScreen(props: { readonly screen: Exclude<Screen, { kind: "menu" }> }): VNode | null {
  // The screen only says where to begin. From then on the element keeps the address up to date, through rematches too.
  const [screen] = useState(props.screen);
  const player = useSignedIn();
  const [game, setGame] = useState<GameView>();
  const { link, token } = screen.kind === "game" ? screen : { link: undefined, token: undefined };
  const shared = link && isShared(link.id) ? link.id : undefined;
  const { awaited } = useMyGames({ except: game?.id, paused: !game || Boolean(shared) });

  // A seat that this browser lacks must be stored before the element looks for it.
  const [needsSeat] = useState(
    () => token || (player && link && link.shot === undefined && !savedSeat(location.origin, link.id).token),
  );
  const { value: hasSeat, error } = useLoad<boolean>(async (show, signal) => {
    if (link && token) await takeLinkedSeat(link, token);
    else if (link && player && needsSeat) await fetchPlayersSeat(link, player, signal);
    show(true);
  }, []);
  if (needsSeat && !hasSeat && !error) return null;

  const onGame = (shown: GameView): void => {
    // With the game in the address, a reload resumes it.
    if (!parseFragment(location.hash)) history.replaceState(null, "", formatFragment({ id: shown.id }));
    setGame(shown);
  };
  const isOver = game?.status === "finished";
  const isSeated = game !== undefined && game.you !== null;
  const toTournament = game?.tournament && (
    <a class={isOver && isSeated ? "button primary" : "button"} href={tournamentPath({ id: game.tournament })}>
      {say(isOver && isSeated ? "games.onWithTournament" : "games.toTournament")}
    </a>
  );
  const toMenu = (
    <a class="button" href="/">
      {say(isOver ? "games.newGame" : game ? "games.title" : "games.toMenu")}
    </a>
  );
  return (
    <>
      <Problem>{token && error ? describeError(error) : ""}</Problem>
      {shared ? (
        <SharedGame id={shared} onGame={onGame}>
          {toMenu}
        </SharedGame>
      ) : (
        <GamePanel {...(screen.kind === "new game" && screen.newGame)} awaited={awaited.length} onGame={onGame}>
          {toTournament || toMenu}
        </GamePanel>
      )}
      {game && <NextGame game={game} awaited={awaited} />}
      {!isOver && (
        <nav class="row after-game" aria-label={say("games.leave")}>
          {toMenu}
          {toTournament}
        </nav>
      )}
      {isSeated && !isOver && !shared && (
        <div class="stack after-game">
          <TellMe game={game} />
          {/* Beside an invite, a link that gives the seat away could be sent by mistake. */}
          {game.status !== "waiting" && <OtherDevice id={game.id} />}
        </div>
      )}
    </>
  );
}
