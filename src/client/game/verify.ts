import { afterShot, launch, reportOn } from "../../domain/board/board.ts";
import { berthOf, cellNamesOf, clash, fitsBoard } from "../../domain/fleet/berth.ts";
import { commitmentText, type Fleet, revealedFleet } from "../../domain/fleet/fleet.ts";
import type { GameEvent } from "../../domain/game/facts.ts";
import type { BoardView, GameView } from "../../domain/game/view.ts";
import type { Rules } from "../../domain/rules/rules.ts";
import type { ReadReply } from "../../protocol/wire.ts";

export interface Verdict {
  readonly ok: boolean;
  /** What does not hold, in words. */
  readonly faults: readonly string[];
}

/**
 * Checks that no ship moved and that every result was true. It takes a finished game and all of its events.
 * Events that you kept as they happened prove more than ones fetched afterwards.
 * @example const { ok, faults } = await verify(await seat.read({ after: 0 }));
 */
export async function verify(record: ReadReply): Promise<Verdict> {
  if (!Array.isArray(record?.events) || !record.game?.seats)
    return { ok: false, faults: ["This is not {game, events}."] };
  const { game, events } = record;
  const faults: string[] = [];
  const start = events.findIndex(({ type }) => type === "started");
  if (events.length < game.version || events.some(({ seq }, index) => seq !== index + 1)) {
    faults.push("Some events are missing.");
  } else if (game.status !== "finished" || start < 0) {
    faults.push("Only a game that was played to an end shows its fleets.");
  } else {
    for (const seat of game.opponent === "none" ? [1] : [0, 1]) {
      const board = game.seats[seat]?.board;
      const promise = events.slice(0, start).findLast((event) => event.type === "deployed" && event.seat === seat);
      const found = board?.salt ? await faultsOf(game, events, seat, board, promise) : ["the fleet is not shown"];
      faults.push(...found.map((fault) => `Seat ${seat}: ${fault}.`));
    }
  }
  return { ok: faults.length === 0, faults };
}

async function faultsOf(
  { rules, reason, winner }: GameView,
  events: readonly GameEvent[],
  seat: number,
  shown: BoardView,
  promise: GameEvent | undefined,
): Promise<string[]> {
  const fleet = revealedFleet(shown.ships);
  if (!isLegal(fleet, rules)) return ["the fleet breaks the rules"];
  const faults: string[] = [];
  const commitment = await sha256(commitmentText(shown.salt ?? "", fleet));
  if (promise?.type !== "deployed" || promise.commitment !== commitment) faults.push("a ship moved");

  let board = launch(fleet, rules);
  for (const event of events) {
    if (event.type !== "shot" || event.seat === seat) continue;
    const truth = reportOn(board, event.at, rules);
    if (truth.result !== event.result || truth.ship !== event.ship) faults.push(`the result at ${event.at} was false`);
    board = afterShot(board, truth, rules);
  }
  const lostBySinking = reason === "sunk" && winner !== seat;
  if (`${board.grid}` !== `${shown.grid}` || lostBySinking !== (board.afloat.length === 0)) {
    faults.push("the outcome does not follow from the shots");
  }
  return faults;
}

function isLegal(fleet: Fleet, rules: Rules): boolean {
  const classes = rules.ships.filter(({ name }) => !rules.partialFleet || fleet.some((ship) => ship.name === name));
  if (classes.length !== fleet.length) return false;
  if (classes.some(({ name, size }, index) => name !== fleet[index].name || size !== fleet[index].cells.length))
    return false;
  const berths = fleet.map(({ cells }) => berthOf(cells));
  return berths.every(
    (berth, index) =>
      `${cellNamesOf(berth)}` === `${fleet[index].cells}` &&
      fitsBoard(berth, rules) &&
      !(berth.vertical && rules.orientation === "horizontal") &&
      !berths.slice(0, index).some((other) => clash(berth, other, rules)),
  );
}

async function sha256(text: string): Promise<string> {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return [...new Uint8Array(hash)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
