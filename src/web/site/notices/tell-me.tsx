import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { GameView } from "../../../client/index.ts";
import { remember } from "../../element/seat-storage.ts";
import { useSignedIn } from "../account/signed-in.ts";
import { useServer } from "../server.ts";
import { Problem } from "../ui/controls.tsx";
import { useFromStorage, useStored } from "../ui/hooks.ts";
import { say } from "../words/say.ts";
import { canBeTold, NOTICES, openSeats, renewSubscription, stopNotices } from "./subscription.ts";

type Trouble = "notices.denied" | "notices.install" | "notices.failed";

/** The switch for turn notices. Given a game, it is shown only to somebody who plays that against a person. */
export function TellMe({ game }: { readonly game?: GameView }): VNode | null {
  const player = useSignedIn();
  const { directory } = useServer();
  const isOn = useStored(NOTICES) !== undefined;
  const [trouble, setTrouble] = useState<Trouble>();
  // Safari has this property, and offers notices only to a site that has been installed.
  const needsInstalling = !canBeTold() && "standalone" in navigator;
  const isOfUse = !game || (game.opponent === "human" && game.you !== null && game.status !== "finished");
  if (!directory || !isOfUse || !(canBeTold() || needsInstalling)) return null;

  const turnOn = async (): Promise<void> => {
    if (needsInstalling) return setTrouble("notices.install");
    if ((await Notification.requestPermission()) !== "granted") return setTrouble("notices.denied");
    setTrouble(undefined);
    remember(NOTICES, {});
    await renewSubscription(player).catch(() => {
      remember(NOTICES);
      setTrouble("notices.failed");
    });
  };
  return (
    <span class="row">
      <button type="button" onClick={isOn ? stopNotices : turnOn}>
        {say(isOn ? "notices.off" : "notices.on")}
      </button>
      <span class="note" role="status">
        {isOn && say("notices.areOn")}
      </span>
      <Problem>{trouble && say(trouble)}</Problem>
    </span>
  );
}

/** Every page does this, so that notices follow new seats, a change of player and a change of language. */
export function useNotices(): void {
  const player = useSignedIn();
  const seats = useFromStorage(() => openSeats().map(({ id }) => id));
  useEffect(() => {
    // After a failure, the next page tries again.
    if (canBeTold()) renewSubscription(player).catch(() => {});
  }, [player, `${seats.toSorted()}`, document.documentElement.lang]);
}
