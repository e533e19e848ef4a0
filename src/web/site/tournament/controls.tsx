// What an organizer, an entrant and an invited visitor can do to a tournament.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { tournamentPath } from "../../../client/game/link.ts";
import type { TournamentClient, TournamentReply, TournamentView } from "../../../client/index.ts";
import type { Account } from "../account.ts";
import { Confirm, CopyField } from "../parts.tsx";
import { SignIn } from "../sign-in.tsx";

interface ControlsProps {
  readonly tournament: TournamentView;
  readonly account: Account | undefined;
  readonly invite: string | undefined;
  readonly send: (command: (client: TournamentClient) => Promise<TournamentReply>) => void;
}

export function Controls({ tournament, account, invite, send }: ControlsProps): VNode | null {
  const { id, status, organizer, standings } = tournament;
  const [isJoining, setJoining] = useState(false);
  const row = standings.find(({ player }) => player === account?.handle);
  const isOrganizer = account?.handle === organizer;
  const mayJoin = row ? row.withdrawn : status === "open";
  const link = location.origin + tournamentPath({ id, invite });
  if (status === "finished") return null;
  return (
    <>
      {invite && status === "open" && (
        <div class="card stack">
          {isOrganizer && <CopyField label="Entrants open this link" value={link} />}
          <CopyField
            label="A bot enters with this command"
            value={`battleship bot mybot.py --handle NAME --tournament '${link}'`}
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
          <button
            type="button"
            class={isOrganizer ? "" : "primary"}
            onClick={() => (account ? send((client) => client.join(invite)) : setJoining(true))}
          >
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
      {isJoining && !account && <SignIn />}
    </>
  );
}
