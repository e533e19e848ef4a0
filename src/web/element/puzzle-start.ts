// The part that shows a puzzle before its first shot, and makes the game only then.
import type { CreateRequest, GameView, Preset } from "../../client/index.ts";
import { type PuzzleRequest, puzzleName, puzzleOf, today } from "./attributes.ts";
import type { Stage } from "./stage.ts";
import { trouble } from "./trouble.ts";

export async function offerPuzzle(stage: Stage, signal: AbortSignal): Promise<void> {
  const { presets } = await stage.server.call("GET /presets", { signal });
  const blank = blankPuzzle(puzzleOf(stage.attributes, today()), presets);
  const session = await stage.showRecord({ game: blank, events: [] }, signal);
  const firstShot = await new Promise<string>((resolve) => session.change(() => (session.begin = resolve)));
  session.begin = undefined;
  session.change(() => (session.busy = true));

  // The day is read again, since the page may have been open over midnight.
  const request = puzzleOf(stage.attributes, today());
  const { server } = stage;
  const game = server.keep(await server.seating.create(request as CreateRequest), { puzzle: puzzleName(request) });
  // A player who has begun this puzzle elsewhere gets that game back, and must see it before they fire.
  const isNew = game.status === "playing" && !game.seats[0]?.hits && !game.seats[0]?.misses;
  return isNew ? stage.enter(game, signal, { firstShot }) : stage.open({ id: game.id }, signal);
}

/** It stands in for the game that does not exist yet, and has only the fields that the views read. */
function blankPuzzle({ puzzle: name, preset, day }: PuzzleRequest, presets: readonly Preset[]): GameView {
  const rules = presets.find((each) => each.name === preset)?.rules;
  if (!rules || preset === "practice" || !/^[\w-]{1,40}$/.test(name)) throw trouble("attribute.puzzle");
  const { ships, shotLimit } = rules;
  return {
    status: "playing",
    rules: { ...rules, turn: "alternate", report: "shot" },
    opponent: "none",
    puzzle: { name, day },
    you: 0,
    turn: 0,
    seats: [{ shotsLeft: shotLimit }, { board: { ships, shipsLeft: ships.length } }],
  } as unknown as GameView;
}
