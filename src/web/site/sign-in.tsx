import type { VNode } from "preact";
import { Battleship } from "../../client/index.ts";
import { withKey } from "../../client/transport/transport.ts";
import { HANDLE, handleInKey } from "../../competition/handles.ts";
import { recall, remember } from "../element/seat-storage.ts";
import { api, signIn, useServer } from "./account.ts";
import { useAction } from "./hooks.ts";
import { CopyField, fieldOf, Problem } from "./parts.tsx";

const CLAIMING = "battleship claiming";
const UNSAVED = "battleship key unsaved";

export function SignIn(): VNode {
  return (
    <div class="columns">
      <Claim />
      <EnterKey />
    </div>
  );
}

function Claim(): VNode {
  const { createKey } = useServer();
  const { run, error, busy } = useAction();
  const claim = (event: Event): void => {
    event.preventDefault();
    const handle = fieldOf(event, "handle").replace(/^@/, "");
    const client = new Battleship({
      url: location.origin,
      createKey: fieldOf(event, "admission") || undefined,
      maxRetrySeconds: 5,
    });
    const register = async (): Promise<void> => {
      if (!HANDLE.test(handle))
        throw new Error("A handle is 3 to 24 letters, digits, _ or -, with no spaces or accents.");
      // Stored first, so that a lost reply or a reload does not lose the handle.
      const retryKey = recall<string>(CLAIMING) ?? withKey().key;
      remember(CLAIMING, retryKey);
      const { key, player } = await client.register({ handle }, { key: retryKey });
      remember(UNSAVED, true);
      signIn({ handle: player.handle, key });
      remember(CLAIMING);
    };
    run(register, { unauthorized: "That is not this server’s admission key. Its operator has it." });
  };
  return (
    <form class="card stack" onSubmit={claim}>
      <h3>Claim a handle</h3>
      <p class="note">
        It keeps your games together, on any device, and lets you earn a rating. There is no password and no e-mail
        address.
      </p>
      <label class="field">
        Handle
        <input name="handle" required maxLength={25} autocomplete="username" autocapitalize="off" />
      </label>
      {createKey && (
        <label class="field">
          This server’s admission key
          <input name="admission" type="password" required autocomplete="off" />
        </label>
      )}
      <Problem>{error}</Problem>
      <button type="submit" class="primary" aria-busy={busy}>
        Claim it
      </button>
    </form>
  );
}

function EnterKey(): VNode {
  const { run, error, busy } = useAction();
  const enter = (event: Event): void => {
    event.preventDefault();
    // A key is often pasted with something around it.
    const key = /bsp_[\w.-]*[\da-f]/.exec(fieldOf(event, "key"))?.[0] ?? "";
    const check = async (): Promise<void> => {
      if (!handleInKey(key))
        throw new Error("That is not a whole key. One begins with bsp_ and ends in 32 letters and digits.");
      signIn({ handle: (await api.signIn(key).profile()).player.handle, key });
    };
    run(check, { unauthorized: "This server does not know that key. It may have been replaced by a newer one." });
  };
  return (
    <form class="card stack" onSubmit={enter}>
      <h3>Sign in with your key</h3>
      <p class="note">
        You were shown it when you claimed your handle, and any device that is signed in can show it again.
      </p>
      <label class="field">
        Key
        <input name="key" type="password" required autocomplete="current-password" />
      </label>
      <Problem>{error}</Problem>
      <button type="submit" aria-busy={busy}>
        Sign in
      </button>
    </form>
  );
}

export function isKeyUnsaved(): boolean {
  return recall(UNSAVED) === true;
}

export function noteKeyUnsaved(isUnsaved: boolean): void {
  remember(UNSAVED, isUnsaved || undefined);
}

/** It stays until the player says that they have saved the key, through any reload. */
export function SaveYourKey({ secret, onSaved }: { readonly secret: string; readonly onSaved: () => void }): VNode {
  const done = (): void => {
    noteKeyUnsaved(false);
    onSaved();
  };
  return (
    <section class="card stack notable" aria-label="Your key">
      <h3>Save your key</h3>
      <p>It is the only way to sign in again, here or anywhere else. Whoever has it is you.</p>
      <CopyField label="Your key" value={secret} />
      <button type="button" class="primary" onClick={done}>
        I have saved it
      </button>
    </section>
  );
}
