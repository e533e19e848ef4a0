// What is particular to the daily puzzle in the terminal: its day, and how an attempt compares with the others.
import { setTimeout as sleep } from "node:timers/promises";
import type { Battleship, GameView, PuzzleView } from "../../client/node.ts";
import { dayAt } from "../../competition/puzzle.ts";
import { plural } from "../../domain/format/text.ts";
import type { Terminal } from "../terminal.ts";

const SHOWN_LEADERS = 5;
/** The server counts a game a moment after it ends, so the scores are read a few times until they have it. */
const READS = 10;
const READ_GAP_MS = 300;

/** The player's own date, so that the puzzle changes at their midnight. */
export function localDay(): string {
  const now = new Date();
  return dayAt(now.getTime() - now.getTimezoneOffset() * 60_000);
}

export async function tellPuzzleResult(api: Battleship, game: GameView, terminal: Terminal): Promise<void> {
  if (!game.puzzle) return;
  const { name, day, closesAt } = game.puzzle;
  const { hits = 0, misses = 0 } = game.seats[0] ?? {};
  const solvedIn = game.winner === 0 ? hits + misses : undefined;
  const isCounted = ({ par, played, scores }: PuzzleView): boolean =>
    par !== null && (solvedIn ? scores.some(({ shots }) => shots === solvedIn) : played > 0);
  const read = async (): Promise<PuzzleView> => (await api.puzzle(name, { preset: game.preset, day })).puzzle;
  let puzzle = await read();
  for (let reads = 1; reads < READS && !isCounted(puzzle); reads++) puzzle = await sleep(READ_GAP_MS).then(read);

  const { par, played, solved, scores, leaders } = puzzle;
  const own = solvedIn ? `solved in ${plural(solvedIn, "shot")}` : "not solved";
  terminal.say(`Puzzle ${name}, ${day}: ${own}.${par === null ? "" : ` Par is ${par}.`}`);
  const ahead = scores.reduce((sum, { shots, games }) => sum + (solvedIn && shots < solvedIn ? games : 0), 0);
  terminal.say(
    `So far ${solved} of ${plural(played, "game")} solved it${solvedIn ? `, ${ahead} in fewer shots` : ""}.`,
  );
  const best = leaders.slice(0, SHOWN_LEADERS).map(({ handle, shots }) => `${handle} ${shots}`);
  if (best.length > 0) terminal.say(`Leaders: ${best.join(", ")}.`);
  if (!game.seats[1]?.board?.salt)
    terminal.say(`The fleet stays hidden until the puzzle closes, at ${closesAt.slice(0, 16).replace("T", " ")} UTC.`);
}
