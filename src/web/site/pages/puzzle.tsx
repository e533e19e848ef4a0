import type { VNode } from "preact";
import { DAILY } from "../../../competition/puzzle.ts";
import { MembersOnly } from "../account/members-only.tsx";
import { useSignedIn } from "../account/signed-in.ts";
import { GamePanel } from "../games/game-panel.tsx";
import { showPage } from "../page.tsx";
import { ClosedPuzzle } from "../puzzle/closed-puzzle.tsx";
import { useServer } from "../server.ts";
import { say } from "../words/say.ts";

function PuzzlePage(): VNode {
  const player = useSignedIn();
  if (!useServer().puzzles) return <p class="card">{say("daily.none")}</p>;
  return (
    <div class="stack">
      <h2 class="small">{say("daily.title")}</h2>
      <PuzzleGame key={player?.handle} />
      <p class="note">{say("daily.note")}</p>
      <ClosedPuzzle />
    </div>
  );
}

/** Only a closed server has leaders, and there only members can play. So nobody is asked to sign in on an open one. */
function PuzzleGame(): VNode {
  const player = useSignedIn();
  if (useServer().createKey && !player) return <MembersOnly />;
  return <GamePanel attributes={{ puzzle: DAILY }} title={say("daily.title")} />;
}

showPage(PuzzlePage);
