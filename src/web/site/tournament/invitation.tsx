import type { VNode } from "preact";
import { tournamentPath } from "../../../client/game/link.ts";
import type { TournamentView } from "../../../client/index.ts";
import { CopyField } from "../ui/controls.tsx";
import { QrCode } from "../ui/qr-code.tsx";
import { say } from "../words/say.ts";
import { FullScreen } from "./full-screen.tsx";

interface InvitationProps {
  readonly tournament: TournamentView;
  readonly invite: string;
  readonly isOrganizer: boolean;
}

/** The ways in. The organizer gets them all, and an entrant only the one for a bot. */
export function Invitation({
  tournament: { id, status, standings },
  invite,
  isOrganizer,
}: InvitationProps): VNode | null {
  const link = location.origin + tournamentPath({ id, invite });
  const command = `npx battleship bot mybot.py --handle NAME --tournament '${link}'`;
  const forBots = <CopyField label={say("cup.invite.bot")} value={command} />;
  if (!isOrganizer) return status === "open" ? <div class="card">{forBots}</div> : null;
  const card = (
    <div class="card invitation">
      <div class="projected">
        <QrCode text={link} label={say("cup.invite.code")} />
        <div class="stack">
          <h3>{say("cup.invite.scan")}</h3>
          <p>{say("cup.entrants", { entrants: standings.length })}</p>
          <FullScreen />
        </div>
      </div>
      <div class="stack">
        <CopyField label={say("cup.invite")} value={link} />
        <p class="note">{say("cup.invite.addressBar")}</p>
        {forBots}
      </div>
    </div>
  );
  return status === "open" ? (
    card
  ) : (
    <details>
      <summary>{say("cup.invite.show")}</summary>
      {card}
    </details>
  );
}
