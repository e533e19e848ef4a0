import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { type Board, launch, playMove, trueGrid } from "../../domain/board/board.ts";
import { groupAsTold, type Report } from "../../domain/board/report.ts";
import { commitmentText, type Fleet, parseFleet, revealedFleet } from "../../domain/fleet/fleet.ts";
import { type GameEvent, shotsBy } from "../../domain/game/facts.ts";
import { outcomeOf } from "../../domain/game/outcome.ts";
import { otherSeat, SEATS, type SeatIndex } from "../../domain/game/seat.ts";
import type { GameView } from "../../domain/game/view.ts";
import { type Rules, withRuleDefaults } from "../../domain/rules/rules.ts";
import type { ReadReply } from "../../protocol/wire/games.ts";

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
  // A record that was saved from an earlier release lacks the rules that came later.
  const faults = faultsOf({ ...record.game, rules: withRuleDefaults(record.game.rules) }, record.events);
  return { ok: faults.length === 0, faults };
}

function faultsOf(game: GameView, events: readonly GameEvent[]): string[] {
  if (events.length < game.version || events.some(({ seq }, index) => seq !== index + 1))
    return ["Some events are missing."];
  if (game.status !== "finished" || !events.some(({ type }) => type === "started"))
    return ["Only a game that was played to an end shows its fleets."];
  const replays = SEATS.map((seat) =>
    seat === 0 && game.opponent === "none" ? undefined : replay(game, events, seat),
  );
  const boards = replays.map((each) => each?.board);
  return SEATS.flatMap((seat) => {
    const { board, faults = [] } = replays[seat] ?? {};
    const isShown = board && `${trueGrid(board)}` === `${game.seats[seat]?.board?.grid}`;
    const follows = !board || (isShown && fitsOutcome(game, seat, board, boards[otherSeat(seat)]));
    return [...faults, ...(follows ? [] : ["the outcome does not follow from the shots"])].map(
      (fault) => `Seat ${seat}: ${fault}.`,
    );
  });
}

/** Fires the other seat's shots again at the fleet that this seat has shown. */
function replay(game: GameView, events: readonly GameEvent[], seat: SeatIndex): { board?: Board; faults: string[] } {
  const { rules } = game;
  const shown = game.seats[seat]?.board;
  if (!shown?.salt) return { faults: ["the fleet is not shown"] };
  const fleet = revealedFleet(shown.ships);
  if (!isLegal(fleet, rules)) return { faults: ["the fleet breaks the rules"] };

  const faults: string[] = [];
  const start = events.findIndex(({ type }) => type === "started");
  const promise = events.slice(0, start).findLast((event) => event.type === "deployed" && event.seat === seat);
  // `crypto.subtle` is missing on a page that is served by plain HTTP.
  const commitment = bytesToHex(sha256(utf8ToBytes(commitmentText(shown.salt, fleet))));
  if (promise?.type !== "deployed" || promise.commitment !== commitment) faults.push("a ship moved");

  let board = launch(fleet, rules);
  for (const told of groupAsTold(shotsBy(otherSeat(seat), events), rules)) {
    const move = playMove(
      board,
      told.map(({ at }) => at),
      rules,
    );
    for (const [index, report] of told.entries())
      if (textOf(report) !== textOf(move.reports[index])) faults.push(`the result at ${report.at} was false`);
    board = move.board;
  }
  return { board, faults };
}

function textOf({ result, ship, salvo }: Report): string {
  return JSON.stringify([result, ship, salvo?.size, salvo?.hits, salvo?.ships, salvo?.sunk]);
}

/** A legal fleet reads back as it stands, with its ships in the rules' order and its cells in reading order. */
function isLegal(fleet: Fleet, rules: Rules): boolean {
  const read = parseFleet(fleet, rules);
  return read.ok && JSON.stringify(read.value) === JSON.stringify(fleet);
}

/** Whether the game could have ended as it says with this seat's board, given the enemy's. */
function fitsOutcome(game: GameView, seat: SeatIndex, own: Board, enemy: Board | undefined): boolean {
  const outcome = outcomeOf(game);
  const { lastRound, shotLimit } = game.rules;
  const isSunk = own.afloat.length === 0;
  const lead = own.afloat.length - (enemy ?? own).afloat.length;
  const { hits = 0, misses = 0 } = game.seats[seat] ?? {};
  if (outcome?.kind === "draw") return lead === 0 && (isSunk ? lastRound : hits + misses === shotLimit);
  if (outcome?.kind !== "win") return false;
  const won = outcome.winner === seat;
  if (outcome.reason === "sunk") return isSunk !== won;
  if (outcome.reason === "out_of_shots") return !isSunk && (!enemy || Math.sign(lead) === (won ? 1 : -1));
  // A seat whose fleet has sunk still wins if the other concedes during its last round.
  return !isSunk || (lastRound && won && outcome.reason === "conceded");
}
