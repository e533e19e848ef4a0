// The rules of the game, as pure functions: time and chance are arguments.
//
// rules/   what a game is played by: the fields, the presets, and their checks
// fleet/   where ships may lie, and how a fleet is read or drawn at random
// board/   one seat's waters: cells, the grid, what a shot does and what is told of it
// game/    two seats over time: `decide` gives facts, `evolve` folds them, and `viewOf` shows a viewer their part
// format/  boards as text and pictures
// words/   the one catalogue of sentences that tell of a game, and how they are chosen
// input/   names and type guards, for input that nothing has checked yet

export type { Cell, CellInput } from "./board/cell.ts";
export type { Report, SalvoTotals } from "./board/report.ts";
export { formatCell, parseCell, parseFleet, randomFleet, untriedCells } from "./checked.ts";
export type { Fleet, FleetInput } from "./fleet/fleet.ts";
export { formatBoard } from "./format/text-board.ts";
export { type Command, decide, decideTimeout } from "./game/decide.ts";
export type { Dealer } from "./game/deployment.ts";
export { blankGame, evolve } from "./game/evolve.ts";
export type { Fact } from "./game/facts.ts";
export type { Game } from "./game/game.ts";
export { type Outcome, outcomeOf } from "./game/outcome.ts";
export { type GameView, viewOf } from "./game/view.ts";
export type { Result } from "./result.ts";
export { PRESETS, type Preset } from "./rules/presets.ts";
export type { Level, Rules } from "./rules/rules.ts";
export { resolveSettings, type Settings } from "./rules/settings.ts";
