import { dayAt, isDay, PUZZLE_NAME, PUZZLE_PRESETS, type PuzzleId } from "../../competition/puzzle.ts";
import { matchName } from "../../domain/input/names.ts";
import { accept, refuse } from "../../domain/result.ts";
import { callPuzzle } from "../../objects/calls.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { PUZZLE_ROUTES } from "../../protocol/routes/puzzles.ts";
import { isOperator } from "../access.ts";
import type { Handlers } from "../handler.ts";

export const puzzleHandlers: Handlers<typeof PUZZLE_ROUTES> = {
  readPuzzle({ env, params, token }) {
    const named = puzzleIn(params);
    if (!named.ok) return named;
    const day = params.day.toLowerCase() === "today" ? dayAt(Date.now()) : params.day;
    if (!isDay(day)) return refuse("not_found", `A puzzle's day is "today", or a date as YYYY-MM-DD.`);
    const id = { ...named.value, day };
    return callPuzzle(env, id, (puzzle) => puzzle.read(id, isOperator(env, token)));
  },
};

/** The name and the preset in a path. */
export function puzzleIn(params: Record<"name" | "preset", string>): CallResult<Omit<PuzzleId, "day">> {
  const preset = matchName(params.preset, PUZZLE_PRESETS);
  if (!PUZZLE_NAME.test(params.name)) return refuse("not_found", "A puzzle's name is 1 to 40 of a-z, 0-9, _ and -.");
  if (!preset) return refuse("not_found", `There are puzzles for ${PUZZLE_PRESETS.join(", ")}.`);
  return accept({ name: params.name.toLowerCase(), preset });
}
