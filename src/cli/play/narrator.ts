import type { GameEvent, GameView, HintReply, SeatView, Shot } from "../../client/node.ts";
import { cellAt } from "../../domain/board/cell.ts";
import { describeEnding, describeRules, describeShot, nameOf } from "../../domain/format/commentary.ts";
import { plural } from "../../domain/format/text.ts";
import type { Terminal } from "../terminal.ts";
import { describeNotation, notationOf, showCell } from "./notation.ts";
import { drawBoards, type Look } from "./picture.ts";

/** What is known of a game before it exists. */
export type Plan = Pick<GameView, "preset" | "opponent" | "rules">;

export function lookOf(game: Plan, terminal: Terminal): Look {
  const style = game.preset === "practice" ? "letters" : "marks";
  return { notation: notationOf(game.preset, game.rules), style, colour: terminal.hasColour };
}

export function explainRules(terminal: Terminal, game: Plan): void {
  const { rows, cols, ships, hints, cheat, turn, partialFleet } = game.rules;
  const { notation, style } = lookOf(game, terminal);
  const fleet = ships.every(({ size }) => size === 1)
    ? plural(ships.length, "one-cell ship")
    : ships.map(({ name, size }) => `${name} (${size})`).join(", ");
  const commands = ["concede", hints && "hint", cheat && "cheat", "help"].filter(Boolean).join(", ");
  for (const line of [
    describeRules(game),
    `The board is ${rows}×${cols}, with ${partialFleet ? "some of: " : ""}${fleet}.`,
    style === "letters"
      ? "W is water or unknown, H a hit, and any other letter a ship."
      : "~ is untried, X a hit, - a miss, . clear water and # a ship.",
    `Fire by typing ${turn === "salvo" ? "your cells on one line" : "a cell"}: ${describeNotation(notation)}${notation.numeric ? " (B1 is 0 1)" : ""}.`,
    `Commands: ${commands}.`,
  ]) {
    terminal.say(line);
  }
}

/** Tells one game on the terminal. */
export class Narrator {
  readonly #terminal: Terminal;
  readonly look: Look;

  constructor(terminal: Terminal, game: GameView) {
    this.#terminal = terminal;
    this.look = lookOf(game, terminal);
  }

  tell(game: GameView, events: readonly GameEvent[]): void {
    for (const event of events) {
      if (event.type === "shot") this.#terminal.say(this.#shotInWords(game, event));
      if (event.type === "joined" && game.opponent === "human" && game.you !== null && event.seat !== game.you) {
        this.#terminal.say(`You are playing ${event.name}.`);
      }
    }
  }

  show(game: GameView): void {
    const order = game.you === 0 ? [1, 0] : [0, 1];
    const panels = order.flatMap((seat) => {
      const board = game.seats[seat]?.board;
      const title =
        seat === game.you ? "Your fleet" : game.opponent === "none" ? "Hidden fleet" : `${nameOf(game, seat)}'s fleet`;
      return board ? [{ title, board }] : [];
    });
    this.#terminal.draw(drawBoards(panels, this.look));
    this.#terminal.say(scoreLine(game));
  }

  advise({ at, odds }: HintReply): void {
    const { row, col } = cellAt(at);
    this.#terminal.say(
      `Try ${showCell(at, this.look.notation)}: a ${Math.round(odds[row][col] * 100)}% chance of a hit.`,
    );
  }

  conclude(game: GameView): void {
    const { winner } = game;
    const lostSolo = game.opponent === "none" && winner === 1;
    const verdict = winner === null ? "" : lostSolo ? " Game over." : ` ${nameOf(game, winner)} wins!`;
    this.#terminal.say(describeEnding(game) + verdict);
  }

  #shotInWords(game: GameView, shot: Shot): string {
    if (game.preset === "practice")
      return shot.result === "sunk" ? String(shot.ship) : shot.result === "hit" ? "Hit" : "Miss";
    return `${nameOf(game, shot.seat)} fires at ${describeShot({ ...shot, at: showCell(shot.at, this.look.notation) })}.`;
  }
}

function scoreLine({ seats: [first, second], opponent }: GameView): string {
  if (opponent === "none") {
    const shotsLeft = first?.shotsLeft ?? "no limit";
    return `Score: ${plural(first?.hits ?? 0, "hit")}. Ships afloat: ${second?.board?.shipsLeft}. Shots left: ${shotsLeft}.`;
  }
  const both = (figure: (seat: SeatView) => number | undefined): string =>
    [first, second].map((seat) => seat && `${seat.name} ${figure(seat)}`).join(", ");
  return `Score: ${both(({ hits }) => hits)}. Ships afloat: ${both(({ board }) => board?.shipsLeft)}.`;
}
