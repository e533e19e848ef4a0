import { dayAt, isDay, PUZZLE_NAME, PUZZLE_PRESETS } from "../competition/puzzle.ts";
import { matchName } from "../domain/input/names.ts";
import { refuse } from "../domain/result.ts";
import { callPuzzle } from "../objects/calls.ts";
import type { PUZZLE_ROUTES } from "../protocol/routes/puzzles.ts";
import type { Handlers } from "./handler.ts";

export const puzzleHandlers: Handlers<typeof PUZZLE_ROUTES> = {
  readPuzzle({ env, params }) {
    const preset = matchName(params.preset, PUZZLE_PRESETS);
    const day = params.day.toLowerCase() === "today" ? dayAt(Date.now()) : params.day;
    if (!PUZZLE_NAME.test(params.name)) return refuse("not_found", "A puzzle's name is 1 to 40 of a-z, 0-9, _ and -.");
    if (!preset) return refuse("not_found", `There are puzzles for ${PUZZLE_PRESETS.join(", ")}.`);
    if (!isDay(day)) return refuse("not_found", `A puzzle's day is "today", or a date as YYYY-MM-DD.`);
    const id = { name: params.name.toLowerCase(), preset, day };
    return callPuzzle(env, id, (puzzle) => puzzle.read(id));
  },
};
