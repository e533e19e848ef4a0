import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Account, api, signIn, signOut, useAccount } from "../account.ts";
import { describeError, useAction, useLoad } from "../hooks.ts";
import { Confirm, Handle, Problem, showPage } from "../parts.tsx";
import { isKeyUnsaved, noteKeyUnsaved, SaveYourKey, SignIn } from "../sign-in.tsx";

function AccountPage(): VNode {
  const account = useAccount();
  return (
    <div class="stack">
      <h2>
        {account ? (
          <>
            You are <Handle handle={account.handle} />
          </>
        ) : (
          "Your handle"
        )}
      </h2>
      {account ? <SignedIn key={account.key} account={account} /> : <SignIn />}
    </div>
  );
}

function SignedIn({ account }: { readonly account: Account }): VNode {
  const { handle, key, me } = account;
  const [showsKey, setShowsKey] = useState(isKeyUnsaved);
  const { run, error } = useAction();
  const check = useLoad((_, signal) => me.profile({ signal }), [account]);
  const changeKey = (): void =>
    run(async () => {
      const fresh = (await me.changeKey()).key;
      noteKeyUnsaved(true);
      signIn({ handle, key: fresh });
      // Its first use retires the old one.
      await api.signIn(fresh).profile();
    });
  return (
    <>
      {showsKey && <SaveYourKey secret={key} onSaved={() => setShowsKey(false)} />}
      <Problem>{error || (check.error ? describeError(check.error) : "")}</Problem>
      <div class="row">
        <a class="button primary" href="/">
          Play
        </a>
        <a class="button" href={`/player#${handle}`}>
          Your ratings and results
        </a>
        {!showsKey && (
          <button type="button" onClick={() => setShowsKey(true)}>
            Show my key
          </button>
        )}
      </div>
      <ul class="card list">
        <li>
          <span>Signing out leaves your games on the server. You need your key to come back.</span>
          <Confirm label="Sign out" really="I have my key, sign out" onConfirm={signOut} />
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
            onConfirm={() => run(() => me.delete().then(signOut))}
          />
        </li>
      </ul>
    </>
  );
}

showPage(AccountPage);
