import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { SaveYourKey } from "../account/save-your-key.tsx";
import { SignIn } from "../account/sign-in.tsx";
import {
  noteKeySaved,
  type SignedInPlayer,
  signIn,
  signOut,
  useIsKeyUnsaved,
  useSignedIn,
} from "../account/signed-in.ts";
import { TellMe } from "../notices/tell-me.tsx";
import { showPage } from "../page.tsx";
import { BlockList } from "../players/blocks.tsx";
import { Handle, profileHref } from "../players/names.tsx";
import { api } from "../server.ts";
import { Confirm, Problem } from "../ui/controls.tsx";
import { useAction, useLoad, useTitle } from "../ui/hooks.ts";
import { say } from "../words/say.ts";

function AccountPage(): VNode {
  const player = useSignedIn();
  useTitle(say("account.title"));
  return (
    <div class="stack">
      <h2>
        {player
          ? say.pieces("account.youAre", { name: <Handle handle={player.handle} name={player.name} /> })
          : say("account.title")}
      </h2>
      {player ? <Settings key={player.handle} player={player} /> : <SignIn />}
    </div>
  );
}

function Settings({ player }: { readonly player: SignedInPlayer }): VNode {
  const { handle, key, me } = player;
  const [askedForKey, setAskedForKey] = useState(false);
  const showsKey = useIsKeyUnsaved() || askedForKey;
  const { run, error } = useAction();
  const hideKey = (): void => {
    noteKeySaved();
    setAskedForKey(false);
  };
  const changeKey = (): void =>
    run(async () => {
      const fresh = (await me.changeKey()).key;
      signIn({ handle, key: fresh }, { isNew: true });
      // The old key works until the new one is first used.
      await api.signIn(fresh).profile();
    });
  return (
    <>
      {showsKey && <SaveYourKey secret={key} onSaved={hideKey} />}
      <Problem>{error}</Problem>
      <div class="row">
        <a class="button primary" href="/">
          {say("account.play")}
        </a>
        <a class="button" href={profileHref(handle)}>
          {say("account.toProfile")}
        </a>
        {!showsKey && (
          <button type="button" onClick={() => setAskedForKey(true)}>
            {say("account.showKey")}
          </button>
        )}
      </div>
      <TellMe />
      <ul class="card list">
        <li>
          <span>{say("account.signOutNote")}</span>
          <Confirm label={say("account.signOut")} really={say("account.reallySignOut")} onConfirm={() => signOut()} />
        </li>
        <li>
          <span>{say("account.newKeyNote")}</span>
          <Confirm label={say("account.newKey")} really={say("account.reallyNewKey")} onConfirm={changeKey} />
        </li>
        <li>
          <span>
            {say("account.deleteNote")} <OrganizerWarning player={player} />
          </span>
          <Confirm
            label={say("account.delete")}
            really={say("account.reallyDelete", { handle })}
            onConfirm={() => run(() => me.delete().then(() => signOut()))}
          />
        </li>
      </ul>
      <BlockList player={player} />
    </>
  );
}

/** A tournament cannot go on without its organizer, who alone has its invite. */
function OrganizerWarning({ player: { me } }: { readonly player: SignedInPlayer }): VNode | null {
  const { value: names = [] } = useLoad<string[]>(
    async (show, signal) => {
      const { tournaments } = await me.tournaments({ signal });
      show(tournaments.filter(({ invite, status }) => invite && status !== "finished").map(({ name }) => name));
    },
    [me],
  );
  return names.length > 0 ? (
    <strong class="down">{say("account.deleteStops", { names: say.list(names) })}</strong>
  ) : null;
}

showPage(AccountPage);
