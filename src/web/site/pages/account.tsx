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
import { showPage } from "../page.tsx";
import { Handle } from "../players/names.tsx";
import { api } from "../server.ts";
import { Confirm, Problem } from "../ui/controls.tsx";
import { useAction } from "../ui/hooks.ts";

function AccountPage(): VNode {
  const player = useSignedIn();
  return (
    <div class="stack">
      <h2>
        {player ? (
          <>
            You are <Handle handle={player.handle} />
          </>
        ) : (
          "Your handle"
        )}
      </h2>
      {player ? <Settings player={player} /> : <SignIn />}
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
          Play
        </a>
        <a class="button" href={`/player#${handle}`}>
          Your ratings and results
        </a>
        {!showsKey && (
          <button type="button" onClick={() => setAskedForKey(true)}>
            Show my key
          </button>
        )}
      </div>
      <ul class="card list">
        <li>
          <span>Signing out leaves your games on the server. You need your key to come back.</span>
          <Confirm label="Sign out" really="I have my key, sign out" onConfirm={() => signOut()} />
        </li>
        <li>
          <span>A new key signs out every other device, for when the old one has leaked.</span>
          <Confirm label="Get a new key" really="Really replace it?" onConfirm={changeKey} />
        </li>
        <li>
          <span>Deleting removes your profile, results and ranks for good. The handle stays taken.</span>
          <Confirm
            label="Delete me"
            really={`Really delete ${handle}?`}
            onConfirm={() => run(() => me.delete().then(() => signOut()))}
          />
        </li>
      </ul>
    </>
  );
}

showPage(AccountPage);
