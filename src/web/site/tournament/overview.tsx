// The tournaments page without a tournament: yours, and the form for a new one.
import type { VNode } from "preact";
import { tournamentPath } from "../../../client/game/link.ts";
import type { MyTournament } from "../../../client/index.ts";
import { KeyReminder } from "../account/save-your-key.tsx";
import { SignIn } from "../account/sign-in.tsx";
import type { SignedInPlayer } from "../account/signed-in.ts";
import { Problem } from "../ui/controls.tsx";
import { describeError } from "../ui/errors.ts";
import { useLoad, useTitle } from "../ui/hooks.ts";
import { say } from "../words/say.ts";
import { NewTournament } from "./new-tournament.tsx";

export function Overview({ player }: { readonly player: SignedInPlayer | undefined }): VNode {
  useTitle(say("cup.title"));
  return (
    <>
      <KeyReminder />
      <h2>{say("cup.title")}</h2>
      <p class="note">
        {say("cup.intro")} {!player && say("cup.needsHandle")}
      </p>
      {player ? (
        <>
          <Yours player={player} />
          <NewTournament player={player} />
        </>
      ) : (
        <SignIn />
      )}
    </>
  );
}

function Yours({ player }: { readonly player: SignedInPlayer }): VNode | null {
  const { value = [], error } = useLoad<readonly MyTournament[]>(
    async (show, signal) => show((await player.me.tournaments({ signal })).tournaments),
    [player],
  );
  if (error) return <Problem>{describeError(error)}</Problem>;
  return value.length === 0 ? null : (
    <ul class="card list" aria-label={say("cup.yours")}>
      {value.toReversed().map(({ id, name, status, invite }) => (
        <li key={id}>
          <a href={tournamentPath({ id })}>
            <bdi>{name}</bdi>
          </a>
          <span class="note">
            {say(`cup.status.${status}`)}
            {invite && ` · ${say("cup.youRunIt")}`}
          </span>
        </li>
      ))}
    </ul>
  );
}
