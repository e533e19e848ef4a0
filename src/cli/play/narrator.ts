import type { GameEvent, GameView, HintReply, SeatView, Shot } from "../../client/node.ts";
import { cellAt } from "../../domain/board/cell.ts";
import { explainShapes, listShips, salvoNotes } from "../../domain/format/briefing.ts";
import { plural } from "../../domain/format/text.ts";
import { shotsBy } from "../../domain/game/facts.ts";
import { outcomeOf } from "../../domain/game/outcome.ts";
import { isLastRound, knowsShipsLeft } from "../../domain/game/viewing.ts";
import { allowsPartFleet, firesSalvos, helpOffered, isPlanes, tellsTotals } from "../../domain/rules/traits.ts";
import type { GameKey } from "../../domain/words/catalogue.ts";
import { describeEnding, describeRules, describeSalvo, describeShot, nameOf } from "../../domain/words/describe.ts";
import { englishFor } from "../../domain/words/english.ts";
import type { Speaker } from "../../domain/words/sentence.ts";
import type { Terminal } from "../terminal.ts";
import { showPhrase } from "./company.ts";
import { describeNotation, notationOf, showCell } from "./notation.ts";
import { drawBoards, type Look, legendOf } from "./picture.ts";

/** What is known of a game before it exists. */
export type Plan = Pick<GameView, "preset" | "opponent" | "rules">;

export function lookOf({ preset, rules }: Plan, terminal: Terminal): Look {
  const style = preset === "practice" ? "letters" : "marks";
  return { rules, notation: notationOf(preset, rules), style, colour: terminal.hasColour };
}

export function explainRules(terminal: Terminal, game: Plan): void {
  const { rows, cols, ships } = game.rules;
  const look = lookOf(game, terminal);
  const { notation } = look;
  const fleet = ships.every(({ size }) => size === 1) ? plural(ships.length, "one-cell ship") : listShips(ships);
  const commands = ["concede", ...helpOffered(game.rules), game.opponent === "human" && "say", "help"]
    .filter(Boolean)
    .join(", ");
  for (const line of [
    describeRules(game, englishFor(game.rules)),
    `The board is ${rows}×${cols}, with ${allowsPartFleet(game.rules) ? "some of: " : ""}${fleet}.`,
    ...explainShapes(game.rules),
    legendOf(look),
    `Fire by typing ${firesSalvos(game.rules) ? "your cells on one line" : "a cell"}: ${describeNotation(notation)}${notation.numeric ? " (B1 is 0 1)" : ""}.`,
    `Commands: ${commands}.`,
  ]) {
    terminal.say(line);
  }
}

/** Tells one game on the terminal. */
export class Narrator {
  readonly #terminal: Terminal;
  readonly #english: Speaker<GameKey>;
  readonly look: Look;

  constructor(terminal: Terminal, game: GameView) {
    this.#terminal = terminal;
    this.look = lookOf(game, terminal);
    this.#english = englishFor(game.rules, (at) => showCell(at, this.look.notation));
  }

  nameOf(game: GameView, seat: number): string {
    return nameOf(game, seat, this.#english);
  }

  /** Says what has just happened. A salvo that is told as totals takes one line, and any other shot a line of its own. */
  tell(game: GameView, events: readonly GameEvent[]): void {
    const salvo: string[] = [];
    for (const event of events) {
      if (event.type === "joined" && game.opponent === "human" && game.you !== null && event.seat !== game.you)
        this.#terminal.say(`You are playing ${event.name}.`);
      if (event.type === "said")
        this.#terminal.say(`${this.nameOf(game, event.seat)} says: ${showPhrase(event.phrase)}.`);
      if (event.type !== "shot") continue;
      if (!tellsTotals(game.rules)) this.#terminal.say(this.#shotInWords(game, event));
      else salvo.push(this.#english.cell(event.at));
      if (event.salvo)
        this.#terminal.say(
          `${this.nameOf(game, event.seat)} fires at ${salvo.splice(0).join(", ")}: ${describeSalvo(event.salvo, this.#english)}.`,
        );
    }
    if (events.some(({ type }) => type === "shot") && isLastRound(game)) {
      const name = this.nameOf(game, game.turn ?? 0);
      this.#terminal.say(`Last round: ${name}'s fleet is sunk, but ${name} draws by sinking the other in this turn.`);
    }
  }

  show(game: GameView): void {
    const order = game.you === 0 ? [1, 0] : [0, 1];
    const panels = order.flatMap((seat) => {
      const board = game.seats[seat]?.board;
      const title =
        seat === game.you
          ? "Your fleet"
          : game.opponent === "none"
            ? "Hidden fleet"
            : `${this.nameOf(game, seat)}'s fleet`;
      return board ? [{ title, board }] : [];
    });
    this.#terminal.draw(drawBoards(panels, this.look));
    this.#terminal.say(scoreLine(game));
  }

  /** Where only a salvo's totals are told, reminds the seat to move of what its salvos have found. */
  showNotes(game: GameView, events: readonly GameEvent[]): void {
    const seat = game.turn ?? 0;
    const notes = salvoNotes(shotsBy(seat, events), game.rules, this.#english.cell);
    if (notes.length > 0) this.#terminal.say(`${this.nameOf(game, seat)}'s salvos that hit:`);
    for (const note of notes) this.#terminal.say(`  ${note}`);
  }

  advise({ at, odds }: HintReply): void {
    const { row, col } = cellAt(at);
    this.#terminal.say(`Try ${this.#english.cell(at)}: a ${Math.round(odds[row][col] * 100)}% chance of a hit.`);
  }

  conclude(game: GameView): void {
    this.#terminal.say(describeEnding(game, this.#english) + this.#verdictOf(game));
  }

  #shotInWords(game: GameView, shot: Shot): string {
    if (game.preset === "practice")
      return shot.result === "sunk" ? (shot.ship ?? "Sunk") : shot.result === "hit" ? "Hit" : "Miss";
    return `${this.nameOf(game, shot.seat)} fires at ${describeShot(shot, this.#english)}.`;
  }

  #verdictOf(game: GameView): string {
    const outcome = outcomeOf(game);
    if (outcome?.kind !== "win") return outcome?.kind === "draw" ? " It is a draw." : "";
    return game.opponent === "none" && outcome.winner === 1
      ? " Game over."
      : ` ${this.nameOf(game, outcome.winner)} wins!`;
  }
}

function scoreLine({ seats: [first, second], opponent, rules }: GameView): string {
  const afloat = ({ board }: SeatView): number | string =>
    board && knowsShipsLeft(board, rules) ? board.shipsLeft : "not told";
  const left = isPlanes(rules) ? "Planes flying" : "Ships afloat";
  if (opponent === "none") {
    const shotsLeft = first?.shotsLeft ?? "no limit";
    return `Score: ${plural(first?.hits ?? 0, "hit")}. ${left}: ${second && afloat(second)}. Shots left: ${shotsLeft}.`;
  }
  const both = (figure: (seat: SeatView) => number | string | null): string =>
    [first, second].map((seat) => seat && `${seat.name} ${figure(seat)}`).join(", ");
  const limit = rules.shotLimit === null ? "" : ` Shots left: ${both(({ shotsLeft }) => shotsLeft)}.`;
  return `Score: ${both(({ hits }) => hits)}. ${left}: ${both(afloat)}.${limit}`;
}
