// What an organizer, an entrant and an invited visitor can do to a tournament.
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { TournamentClient, TournamentReply, TournamentView } from "../../../client/index.ts";
import { SignIn } from "../account/sign-in.tsx";
import type { SignedInPlayer } from "../account/signed-in.ts";
import { Confirm } from "../ui/controls.tsx";
import { say } from "../words/say.ts";
import { Invitation } from "./invitation.tsx";
import { hasGamesToCome, isRemoved, rowOf, takesEntrants } from "./notice.ts";

interface ControlsProps {
  readonly tournament: TournamentView;
  readonly player: SignedInPlayer | undefined;
  readonly invite: string | undefined;
  readonly send: (command: (client: TournamentClient) => Promise<TournamentReply>) => void;
}

export function Controls({ tournament, player, invite, send }: ControlsProps): VNode | null {
  const { status, format, organizer } = tournament;
  const [isJoining, setJoining] = useState(false);
  const row = rowOf(tournament, player?.handle);
  const isOrganizer = player?.handle === organizer;
  const hasWayIn = row ? row.withdrawn && format === "round-robin" : takesEntrants(tournament);
  const mayJoin = hasWayIn && !isRemoved(tournament, player?.handle);
  // Somebody with no handle is asked for one first, and is entered as soon as they have it.
  useEffect(() => {
    if (!isJoining || !player) return;
    setJoining(false);
    send((client) => client.join(invite));
  }, [isJoining, player]);
  if (status === "finished") return null;
  return (
    <>
      <div class="row">
        {isOrganizer && status === "open" && (
          <button type="button" class="primary" onClick={() => send((client) => client.start())}>
            {say("cup.start")}
          </button>
        )}
        {mayJoin && invite && (
          <button type="button" class={isOrganizer ? "" : "primary"} onClick={() => setJoining(true)}>
            {say(row ? "cup.comeBack" : "cup.join")}
          </button>
        )}
        {row && (status === "open" || hasGamesToCome(tournament, row)) && (
          <Confirm
            label={say("cup.leave")}
            really={say("cup.leave.really")}
            onConfirm={() => send((client) => client.leave())}
          />
        )}
        {isOrganizer && (
          <Confirm
            label={say("cup.stop")}
            really={say("cup.stop.really")}
            onConfirm={() => send((client) => client.stop())}
          />
        )}
        {mayJoin && row && !invite && <span class="note">{say("cup.shut.watchOnly")}</span>}
      </div>
      {isJoining && !player && mayJoin && (
        <>
          <p role="status">{say("cup.handleFirst")}</p>
          <SignIn />
        </>
      )}
      {invite && takesEntrants(tournament) && (
        <Invitation tournament={tournament} invite={invite} isOrganizer={isOrganizer} />
      )}
    </>
  );
}
