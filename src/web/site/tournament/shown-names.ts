import type { TournamentView } from "../../../client/index.ts";
import { mapSeats } from "../../../domain/game/seat.ts";
import { LEVELS } from "../../../domain/rules/rules.ts";
import { levelName } from "../words/format.ts";
import { say } from "../words/say.ts";

/** The tournament with the names that the server gave in the reader's language. A name that a player chose stays. */
export function withShownNames(tournament: TournamentView): TournamentView {
  const { standings, playing, playingHandles } = tournament;
  return {
    ...tournament,
    standings: standings.map((row) => ({ ...row, name: shown(row.name, row.player) })),
    playing: playing.map((names, game) => mapSeats((seat) => shown(names[seat], playingHandles[game][seat]))),
  };
}

function shown(name: string, handle: string | null): string {
  const level = LEVELS.find((each) => each === name);
  return handle !== null ? name : level ? levelName(level) : say("site.deletedPlayer");
}
