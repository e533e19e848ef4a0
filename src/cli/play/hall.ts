// `battleship play --hall`: picking one of the games that wait in the hall, or listing one there.
import { BattleshipError, type WaitingGame } from "../../client/node.ts";
import { sameHandle } from "../../competition/handles.ts";
import { accept, refuse } from "../../domain/result.ts";
import { hasOwnRules } from "../../domain/rules/presets.ts";
import { USUAL_SECONDS } from "../../domain/rules/settings.ts";
import { formatDuration } from "../../domain/words/sentence.ts";
import { formatTable } from "../table.ts";
import type { Terminal } from "../terminal.ts";
import { tidy } from "./notation.ts";
import type { PlayOptions } from "./options.ts";
import { SeatTaken, type Sitting, takeSeats, type Venue } from "./seating.ts";

export async function sitInHall(venue: Venue, options: PlayOptions, terminal: Terminal): Promise<Sitting> {
  const { api, url, account } = venue;
  const isOpen = ({ player, rated }: WaitingGame): boolean => (account ? !sameHandle(player, account.handle) : !rated);
  for (;;) {
    const waiting = (await api.hall().read()).waiting.filter(isOpen);
    if (waiting.length === 0) terminal.say("Nobody is waiting in the hall, so your own game will be listed there.");
    const picked = waiting.length > 0 ? await pick(waiting, options, terminal) : undefined;
    if (!picked)
      return takeSeats(venue, { ...options, rules: { turnSeconds: USUAL_SECONDS, ...options.rules } }, terminal);
    try {
      return await takeSeats(venue, { ...options, join: { url, id: picked.id, invite: picked.invite } }, terminal);
    } catch (error) {
      if (!(error instanceof SeatTaken || (error instanceof BattleshipError && error.status === 409))) throw error;
      terminal.say("That game is no longer waiting.");
    }
  }
}

function pick(
  waiting: readonly WaitingGame[],
  { preset }: PlayOptions,
  terminal: Terminal,
): Promise<WaitingGame | undefined> {
  const rows = waiting.map((game, index) => [
    `${index + 1}`,
    `${game.name}${game.bot ? " (bot)" : ""}`,
    `${game.rated ? "rated " : ""}${game.preset}${hasOwnRules(game) ? ", own rules" : ""}`,
    formatDuration(game.rules.turnSeconds ?? 0, "en"),
  ]);
  terminal.draw([formatTable([["", "Waiting", "Game", "Each move"], ...rows], 1, 2, 3)]);
  return terminal.askUntil(`Type a game's number, or press Enter to list a ${preset} game of your own:`, (line) => {
    const game = waiting[Number(tidy(line)) - 1];
    return game || line === "" ? accept(game) : refuse("invalid_request", `Type a number from 1 to ${waiting.length}.`);
  });
}
