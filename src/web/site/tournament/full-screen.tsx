import type { VNode } from "preact";
import { say } from "../words/say.ts";

/** Fills the screen with the `.projected` that it is in. An iPhone cannot, and gets no button. */
export function FullScreen(): VNode | null {
  const fill = ({ currentTarget }: Event): unknown =>
    (currentTarget as Element).closest(".projected")?.requestFullscreen();
  return document.fullscreenEnabled ? (
    <button type="button" class="full-screen" onClick={fill}>
      {say("cup.fullScreen")}
    </button>
  ) : null;
}
