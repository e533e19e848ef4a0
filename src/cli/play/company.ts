// The other people at a game: who is there, and the phrases that two players can say.
import {
  BattleshipError,
  type GameClient,
  type GameView,
  PHRASES,
  type Phrase,
  type Presence,
} from "../../client/node.ts";
import { matchName } from "../../domain/input/names.ts";
import type { Terminal } from "../terminal.ts";

export const SAY = /^\s*say\b/i;

export function showPhrase(phrase: Phrase): string {
  return phrase.replaceAll("-", " ");
}

/** Carries out a line such as "say good luck". A refusal is told, and ends nothing. */
export async function sayPhrase(line: string, seat: GameClient, terminal: Terminal): Promise<void> {
  const phrase = matchName(line.replace(SAY, "").replace(/[!.,"']/g, ""), PHRASES);
  if (!phrase) return terminal.say(`You can say: ${PHRASES.map(showPhrase).join(", ")}.`);
  await seat.say(phrase).catch((error) => {
    if (!(error instanceof BattleshipError)) throw error;
    terminal.say(error.message);
  });
}

/** What has changed since the last report of presence. A player's being there is news only after they were away. */
export function describePresence({ seats, you }: GameView, before: Presence | undefined, now: Presence): string[] {
  const comings = seats.flatMap((seat, index) =>
    !seat || index === you || now.seats[index] === (before?.seats[index] ?? true)
      ? []
      : `${seat.name} is ${now.seats[index] ? "here" : "away"}.`,
  );
  const isNews = you !== null && now.spectators !== (before?.spectators ?? 0);
  return isNews ? [...comings, `Watching: ${now.spectators || "nobody"}.`] : comings;
}
