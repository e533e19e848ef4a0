// What an organizer, an entrant and an invited visitor can do to a tournament.
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { tournamentPath } from "../../../client/game/link.ts";
import type { TournamentClient, TournamentReply, TournamentView } from "../../../client/index.ts";
import { SignIn } from "../account/sign-in.tsx";
import type { SignedInPlayer } from "../account/signed-in.ts";
import { Confirm, CopyField } from "../ui/controls.tsx";
import { isRemoved } from "./notice.ts";

interface ControlsProps {
  readonly tournament: TournamentView;
  readonly player: SignedInPlayer | undefined;
  readonly invite: string | undefined;
  readonly send: (command: (client: TournamentClient) => Promise<TournamentReply>) => void;
}

export function Controls({ tournament, player, invite, send }: ControlsProps): VNode | null {
  const { id, status, organizer, standings } = tournament;
  const [isJoining, setJoining] = useState(false);
  const row = standings.find((each) => each.player === player?.handle);
  const isOrganizer = player?.handle === organizer;
  const mayJoin = !isRemoved(tournament, player?.handle) && (row ? row.withdrawn : status === "open");
  const link = location.origin + tournamentPath({ id, invite });
  // Somebody with no handle is asked for one first, and is entered as soon as they have it.
  useEffect(() => {
    if (!isJoining || !player || !invite) return;
    setJoining(false);
    send((client) => client.join(invite));
  }, [isJoining, player]);
  if (status === "finished") return null;
  return (
    <>
      {invite && status === "open" && (
        <div class="card stack">
          {isOrganizer && <CopyField label="Entrants open this link" value={link} />}
          <CopyField
            label="A bot enters with this command"
            value={`npx battleship bot mybot.py --handle NAME --tournament '${link}'`}
          />
        </div>
      )}
      <div class="row">
        {isOrganizer && status === "open" && (
          <button type="button" class="primary" onClick={() => send((client) => client.start())}>
            Start
          </button>
        )}
        {mayJoin && invite && (
          <button type="button" class={isOrganizer ? "" : "primary"} onClick={() => setJoining(true)}>
            {row ? "Come back" : "Join and play by hand"}
          </button>
        )}
        {row && !row.withdrawn && (
          <Confirm label="Leave" really="Really leave?" onConfirm={() => send((client) => client.leave())} />
        )}
        {isOrganizer && (
          <Confirm label="Stop" really="Really end it now?" onConfirm={() => send((client) => client.stop())} />
        )}
        {mayJoin && !invite && !isOrganizer && (
          <span class="note">To {row ? "come back" : "enter"}, open the organizer’s link with the invite.</span>
        )}
        {row && !row.withdrawn && <span class="note">Keep this page open. Each of your games appears here.</span>}
      </div>
      {isJoining && !player && (
        <>
          <p role="status">Playing takes a handle. You are entered as soon as you have one.</p>
          <SignIn />
        </>
      )}
    </>
  );
}
