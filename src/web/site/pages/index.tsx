import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { KeyReminder } from "../account/save-your-key.tsx";
import { useSignedIn } from "../account/signed-in.ts";
import { GameScreen } from "../games/game-screen.tsx";
import { screenOf } from "../games/screen.ts";
import { YourGames } from "../games/your-games.tsx";
import { Menu } from "../menu/menu.tsx";
import type { NewGame } from "../menu/new-game.ts";
import { showPage } from "../page.tsx";

function Home(): VNode {
  const handle = useSignedIn()?.handle;
  // Each step through the history is counted, so that it gets a fresh element.
  const [step, setStep] = useState(0);
  const request = useRef<{ readonly newGame: NewGame; readonly handle?: string }>(undefined);
  const takeStep = (newGame?: NewGame): void => {
    request.current = newGame && { newGame, handle };
    setStep((count) => count + 1);
    scrollTo(0, 0);
  };
  useEffect(() => {
    const onPop = (): void => takeStep();
    addEventListener("popstate", onPop);
    return () => removeEventListener("popstate", onPop);
  }, []);

  // Starting is a step of its own in the history, so that Back leads to the menu even before the game exists.
  const onStart = (newGame: NewGame): void => {
    history.pushState(null, "", "/");
    takeStep(newGame);
  };
  // When another tab signs in or out, the game is opened again with the seats that are left, and no new one is made.
  const screen = screenOf(location.hash, request.current?.handle === handle ? request.current?.newGame : undefined);
  if (screen.kind !== "menu") return <GameScreen key={`${step} ${handle}`} screen={screen} />;
  return (
    <Menu key={screen.rival} rival={screen.rival} onStart={onStart}>
      <KeyReminder />
      <YourGames key={handle} />
    </Menu>
  );
}

showPage(Home);
