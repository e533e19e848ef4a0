import type { GameView, Shot } from "../../client/index.ts";

/** One seat's latest move, or in a streak all of them since it took the turn. */
export function lastMove({ opponent }: GameView, shots: readonly Shot[], shooter: number): Shot[] {
  const end = shots.findLastIndex(({ seat }) => seat === shooter) + 1;
  const upToEnd = shots.slice(0, end);
  return upToEnd.slice(opponent === "none" ? -1 : upToEnd.findLastIndex(({ seat }) => seat !== shooter) + 1);
}
