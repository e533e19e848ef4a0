import type { GameView, HintReply, ShipView, Shot } from "../../client/index.ts";
import { type Cell, formatCell } from "../../domain/board/cell.ts";
import { emptyGrid, markAt, UNTRIED } from "../../domain/board/grid.ts";
import { knowsShipsLeft } from "../../domain/game/viewing.ts";
import { allowsRepeats } from "../../domain/rules/traits.ts";
import { nameOf } from "../../domain/words/describe.ts";
import { lastMove } from "../element/moves.ts";
import { parts } from "../element/parts.ts";
import type { Say } from "../element/say.ts";
import type { Session } from "../element/session.ts";
import { h, type Markup } from "./dom.ts";
import { gridView } from "./grid.ts";
import { straightShipArt } from "./straight-ship.ts";

/** A game as it is now, or as it stood at a step of its replay. */
export interface Moment {
  readonly game: GameView;
  readonly shots: readonly Shot[];
  /** Odds that shade one seat's board. */
  readonly odds?: HintReply & { readonly seat: number };
}

/** One seat's waters. */
export function boardView(session: Session, { game, shots, odds }: Moment, seat: number, say: Say): Markup {
  const { variants } = parts;
  const { rules, you } = game;
  const { board, player } = game.seats[seat] ?? {};
  const { hits = 0, misses = 0 } = game.seats[1 - seat] ?? {};
  const isOwn = seat === you;
  const title = isOwn ? say("board.own") : game.opponent === "none" ? say("board.hidden") : nameOf(game, seat, say);
  const grid = board?.grid ?? emptyGrid(rules);
  const incoming = shots.filter((shot) => shot.seat !== seat);
  const told = board?.ships ?? [];
  const ships = parts.ships?.locateShips(told, rules, incoming) ?? told;
  const last = lastMove(game, shots, 1 - seat).map(({ at }) => at);
  const aiming = you === 1 - seat && game.turn === you;
  const salvo = aiming ? variants?.salvoOf(session) : undefined;
  const tally = !board || knowsShipsLeft(board, rules) ? "board.tally" : "board.tallySilent";

  const choose = (cell: Cell): unknown => {
    const at = formatCell(cell);
    const isLand = rules.land.includes(at);
    const fire = (): unknown => session.send((client) => client.fire(at));
    if (!isLand && (markAt(grid, cell) === UNTRIED || allowsRepeats(rules)))
      return (session.begin ?? salvo?.pick ?? fire)(at);
    const key = isLand ? "error.land" : "error.known";
    // A second tap on the cell just fired at must not push its result off the screen.
    return (
      last.includes(at) ||
      session.change(() => (session.notice = { key, slots: { at: say.cell(at) }, code: "already_targeted" }))
    );
  };
  const rosterEntry = ({ name, size, sunk }: ShipView, index: number): Markup => {
    const ship = say.named("ship", name);
    const isDown = sunk || variants?.isCrossedOff(index, board, rules);
    return h(
      "li",
      { class: isDown && "sunk" },
      variants?.shipArt(rules.ships.find((each) => each.name === name) ?? size) ?? straightShipArt(size),
      h("bdi", { "aria-hidden": true }, ship),
      h("span.unseen", {}, say(isDown ? "board.wreck" : "board.ship", { ship, count: size })),
    );
  };

  return h(
    "section",
    { class: `${isOwn ? "own" : ""} ${game.turn === 1 - seat ? "underfire" : ""}` },
    h(
      "header",
      {},
      (!isOwn && player && parts.meeting?.playerTitle(title, player, say)) || h("bdi", {}, title),
      h("span.note", {}, say(tally, { count: board?.shipsLeft ?? 0, hits, misses })),
    ),
    gridView({
      say,
      label: you === 1 - seat ? say("board.enemy", { name: title }) : title,
      grid,
      land: rules.land,
      ships: ships.map((ship) => ({ ...ship, states: ship.sunk ? ["sunk"] : [] })),
      drawShip: variants?.shipOn,
      last,
      notes: [
        variants?.headNotes(ships, say, incoming, rules),
        odds?.seat === seat ? variants?.oddsNotes(odds, say) : undefined,
        salvo?.notes,
        parts.notepad?.notesOn(session, seat, incoming, say),
      ],
      onChoose: aiming ? choose : undefined,
      gridProps: { "aria-multiselectable": salvo && true },
    }),
    h("ul.roster", {}, told.map(rosterEntry)),
  );
}
