import type { VNode } from "preact";
import { CopyField } from "../ui/controls.tsx";
import { noteKeySaved, useIsKeyUnsaved, useSignedIn } from "./signed-in.ts";

/** Shows a new key until the player says that they have saved it, through any reload. */
export function KeyReminder(): VNode | null {
  const player = useSignedIn();
  const isUnsaved = useIsKeyUnsaved();
  return player && isUnsaved ? <SaveYourKey secret={player.key} onSaved={noteKeySaved} /> : null;
}

export function SaveYourKey({ secret, onSaved }: { readonly secret: string; readonly onSaved: () => void }): VNode {
  return (
    <section class="card stack notable" aria-label="Your key">
      <h2 class="small">Save your key</h2>
      <p>It is the only way to sign in again, here or anywhere else. Whoever has it is you.</p>
      <CopyField label="Your key" value={secret} />
      <button type="button" class="primary" onClick={onSaved}>
        I have saved it
      </button>
    </section>
  );
}
