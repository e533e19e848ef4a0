import type { GameEvent } from "../../../client/index.ts";
import { recall, remember } from "../../element/seat-storage.ts";

export type Said = Extract<GameEvent, { type: "said" }>;

const MUTED = "battleship phrases muted";

/** Whether this browser hides what is said, in every game. */
export function isMuted(): boolean {
  return recall(MUTED) === true;
}

export function mute(isOn: boolean): void {
  remember(MUTED, isOn || undefined);
}
