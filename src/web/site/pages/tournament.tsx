import type { VNode } from "preact";
import { parseTournamentFragment } from "../../../client/game/link.ts";
import { useSignedIn } from "../account/signed-in.ts";
import { showPage } from "../page.tsx";
import { TournamentDetails } from "../tournament/details.tsx";
import { Overview } from "../tournament/overview.tsx";
import { useHash } from "../ui/hooks.ts";

function TournamentPage(): VNode {
  const player = useSignedIn();
  const link = parseTournamentFragment(useHash());
  return (
    <div class="stack tournament">
      {link ? <TournamentDetails key={link.id} link={link} player={player} /> : <Overview player={player} />}
    </div>
  );
}

showPage(TournamentPage);
