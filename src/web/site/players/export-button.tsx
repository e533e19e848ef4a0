import type { VNode } from "preact";
import type { SignedInPlayer } from "../account/signed-in.ts";
import { Problem } from "../ui/controls.tsx";
import { useAction } from "../ui/hooks.ts";
import { say } from "../words/say.ts";

/** Saves all that the server stores of a player as a file. A plain link could not send their key. */
export function ExportButton({ player }: { readonly player: SignedInPlayer }): VNode {
  const { run, busy, error } = useAction();
  const download = async (): Promise<void> => {
    const file = new Blob([JSON.stringify(await player.me.export(), null, 2)], { type: "application/json" });
    const link = document.createElement("a");
    link.href = URL.createObjectURL(file);
    link.download = `battleship-${player.handle}.json`;
    link.click();
  };
  return (
    <div class="row">
      <button type="button" aria-busy={busy} onClick={() => run(download)}>
        {say("profile.export")}
      </button>
      <Problem>{error}</Problem>
    </div>
  );
}
