import type { VNode } from "preact";
import { Battleship } from "../../../client/index.ts";
import { newIdempotencyKey } from "../../../client/transport/transport.ts";
import { HANDLE, handleInKey, isUserHandle } from "../../../competition/handles.ts";
import { recall, remember } from "../../element/seat-storage.ts";
import { readHandle } from "../players/typed-handle.ts";
import { api, CLIENT, useServer } from "../server.ts";
import { fieldOf, Problem } from "../ui/controls.tsx";
import { useAction } from "../ui/hooks.ts";
import { say } from "../words/say.ts";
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
    const handle = readHandle(fieldOf(event, "handle"));
    const client = new Battleship({ ...CLIENT, createKey: fieldOf(event, "admission") || undefined });
    const register = async (): Promise<void> => {
      if (!HANDLE.test(handle)) throw new Error(say("account.badHandle"));
      // This is stored before it is sent, so that a lost reply or a reload does not lose the handle.
      const idempotencyKey = recall<string>(REGISTERING) ?? newIdempotencyKey();
      remember(REGISTERING, idempotencyKey);
      const { key, player } = await client.register({ handle }, { idempotencyKey });
      signIn({ handle: player.handle, key }, { isNew: true });
      remember(REGISTERING);
    };
    run(register, { unauthorized: say("account.badAdmission") });
  };
  return (
    <form class="card stack" onSubmit={submit}>
      <h3>{say("account.claimTitle")}</h3>
      <p class="note">{say("account.claimNote")}</p>
      <label class="field">
        {say("account.handle")}
        <input name="handle" dir="ltr" required maxLength={25} autocomplete="username" autocapitalize="off" />
      </label>
      {createKey && (
        <label class="field">
          {say("account.admission")}
          <input name="admission" type="password" required autocomplete="off" />
        </label>
      )}
      <Problem>{error}</Problem>
      <button type="submit" class="primary" aria-busy={busy}>
        {say("account.claim")}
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
      if (!handleInKey(key)) throw new Error(say("account.badKey", { prefix: "bsp_" }));
      const { handle, name } = (await api.signIn(key).profile()).player;
      signIn({ handle, key, ...(isUserHandle(handle) && { name }) });
    };
    run(check, { unauthorized: say("account.unknownKey") });
  };
  return (
    <form class="card stack" onSubmit={enter}>
      <h3>{say("account.keyTitle")}</h3>
      <p class="note">{say("account.keyNote")}</p>
      <label class="field">
        {say("account.key")}
        <input name="key" type="password" required autocomplete="current-password" />
      </label>
      <Problem>{error}</Problem>
      <button type="submit" aria-busy={busy}>
        {say("account.signIn")}
      </button>
    </form>
  );
}
