import type { VNode } from "preact";
import { DAILY } from "../../../competition/puzzle.ts";
import { useSignedIn } from "../account/signed-in.ts";
import { GamePanel } from "../games/game-panel.tsx";
import { showPage } from "../page.tsx";
import { ClosedPuzzle } from "../puzzle/closed-puzzle.tsx";
import { useServer } from "../server.ts";

function PuzzlePage(): VNode {
  const player = useSignedIn();
  const { players, puzzles } = useServer();
  if (!puzzles) return <p class="card">This server has no daily puzzle.</p>;
  return (
    <div class="stack">
      <div>
        <h2 class="small">Today’s puzzle</h2>
        {players && !player && (
          <p class="note">
            To join the leaders, <a href="/account">sign in</a> before you fire.
          </p>
        )}
      </div>
      <GamePanel key={player?.handle} attributes={{ puzzle: DAILY }} title="Today’s puzzle · Battleship" />
      <p class="note">
        Everyone hunts the same fleet today, and the fewest shots win. Par is what the expert computer needs.
      </p>
      <ClosedPuzzle />
    </div>
  );
}

showPage(PuzzlePage);
