import type { VNode } from "preact";
import { CopyField } from "../ui/controls.tsx";
import { say } from "../words/say.ts";
import { noteKeySaved, useIsKeyUnsaved, useSignedIn } from "./signed-in.ts";

/** Shows a new key until the player says that they have saved it, through any reload. */
export function KeyReminder(): VNode | null {
  const player = useSignedIn();
  const isUnsaved = useIsKeyUnsaved();
  return player && isUnsaved ? <SaveYourKey secret={player.key} onSaved={noteKeySaved} /> : null;
}

export function SaveYourKey({ secret, onSaved }: { readonly secret: string; readonly onSaved: () => void }): VNode {
  return (
    <section class="card stack notable" aria-label={say("account.yourKey")}>
      <h2 class="small">{say("account.saveKey")}</h2>
      <p>{say("account.saveKeyNote")}</p>
      <CopyField label={say("account.yourKey")} value={secret} />
      <button type="button" class="primary" onClick={onSaved}>
        {say("account.keySaved")}
      </button>
    </section>
  );
}
