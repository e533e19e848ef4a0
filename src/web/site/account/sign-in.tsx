import type { VNode } from "preact";
import { Battleship } from "../../../client/index.ts";
import { newIdempotencyKey } from "../../../client/transport/transport.ts";
import { HANDLE, handleInKey } from "../../../competition/handles.ts";
import { recall, remember } from "../../element/seat-storage.ts";
import { api, CLIENT, useServer } from "../server.ts";
import { fieldOf, Problem } from "../ui/controls.tsx";
import { useAction } from "../ui/hooks.ts";
import { signIn } from "./signed-in.ts";

const REGISTERING = "battleship claiming";

export function SignIn(): VNode {
  return (
    <div class="columns">
      <RegisterForm />
      <KeyForm />
    </div>
  );
}

function RegisterForm(): VNode {
  const { createKey } = useServer();
  const { run, error, busy } = useAction();
  const submit = (event: Event): void => {
    event.preventDefault();
    const handle = fieldOf(event, "handle").replace(/^@/, "");
    const client = new Battleship({ ...CLIENT, createKey: fieldOf(event, "admission") || undefined });
    const register = async (): Promise<void> => {
      if (!HANDLE.test(handle))
        throw new Error("A handle is 3 to 24 letters, digits, _ or -, with no spaces or accents.");
      // This is stored before it is sent, so that a lost reply or a reload does not lose the handle.
      const idempotencyKey = recall<string>(REGISTERING) ?? newIdempotencyKey();
      remember(REGISTERING, idempotencyKey);
      const { key, player } = await client.register({ handle }, { idempotencyKey });
      signIn({ handle: player.handle, key }, { isNew: true });
      remember(REGISTERING);
    };
    run(register, { unauthorized: "That is not this server’s admission key. Its operator has it." });
  };
  return (
    <form class="card stack" onSubmit={submit}>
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

function KeyForm(): VNode {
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
