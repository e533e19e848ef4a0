import type { GameView, HintReply, ShipView, Shot } from "../../client/index.ts";
import { type Cell, formatCell } from "../../domain/board/cell.ts";
import { emptyGrid, markAt, UNTRIED } from "../../domain/board/grid.ts";
import { nameOf } from "../../domain/words/describe.ts";
import { lastMove } from "../element/moves.ts";
import { parts } from "../element/parts.ts";
import type { Say } from "../element/say.ts";
import type { Session } from "../element/session.ts";
import { h, type Markup } from "./dom.ts";
import { gridView } from "./grid.ts";
import { shipArt } from "./ship-art.ts";

/** A game as it is now, or as it stood at a step of its replay. */
export interface Moment {
  readonly game: GameView;
  readonly shots: readonly Shot[];
  /** Odds that shade one seat's board. */
  readonly odds?: HintReply & { readonly seat: number };
}

/** One seat's waters. */
export function boardView(session: Session, { game, shots, odds }: Moment, seat: number, say: Say): Markup {
  const { rules, you } = game;
  const { board, player } = game.seats[seat] ?? {};
  const { hits = 0, misses = 0 } = game.seats[1 - seat] ?? {};
  const isOwn = seat === you;
  const isTarget = !isOwn && you !== null;
  const title = isOwn
    ? say("board.own")
    : game.opponent === "none"
      ? say("board.hidden")
      : (player ?? nameOf(game, seat, say));
  const grid = board?.grid ?? emptyGrid(rules);
  const incoming = shots.filter((shot) => shot.seat !== seat);
  const told = board?.ships ?? [];
  const ships = parts.ships?.locateShips(told, rules, incoming) ?? told;
  const last = lastMove(game, shots, 1 - seat).map(({ at }) => at);
  const aiming = isTarget && game.turn === you;
  const isSalvo = rules.turn === "salvo";
  // Where sinkings are not told, the count of a hidden fleet would never fall.
  const tally = rules.sinkings === "silent" && !told[0]?.cells ? "board.tallySilent" : "board.tally";

  const choose = (cell: Cell): void => {
    const at = formatCell(cell);
    const { salvo, begin } = session;
    if (markAt(grid, cell) !== UNTRIED && rules.repeats === "refuse") {
      // A second tap on the cell just fired at must not push its result off the screen.
      if (!last.includes(at))
        session.change(() => (session.notice = { key: "error.known", slots: { at }, code: "already_targeted" }));
    } else if (begin) {
      begin(at);
    } else if (isSalvo) {
      const others = salvo.filter((other) => other !== at);
      session.change(() => (session.salvo = salvo.includes(at) ? others : [...others, at].slice(-game.shotsDue)));
    } else {
      void session.send((client) => client.fire(at));
    }
  };
  const rosterEntry = ({ name, size, sunk }: ShipView): Markup => {
    const ship = say.named("ship", name);
    return h(
      "li",
      { class: sunk && "sunk" },
      shipArt(rules.ships.find((each) => each.name === name) ?? size),
      h("bdi", { "aria-hidden": true }, ship),
      h("span.unseen", {}, say(sunk ? "board.wreck" : "board.ship", { ship, count: size })),
    );
  };

  return h(
    "section",
    { class: `${isOwn ? "own" : ""} ${game.turn === 1 - seat ? "underfire" : ""}` },
    h(
      "header",
      {},
      h("bdi", !isOwn && player ? { class: "handle", title: say("board.player") } : {}, title),
      h("span.note", {}, say(tally, { count: board?.shipsLeft ?? 0, hits, misses })),
    ),
    gridView({
      say,
      label: isTarget ? say("board.enemy", { name: title }) : title,
      grid,
      land: rules.land,
      ships: ships.map((ship) => ({ ...ship, states: ship.sunk ? ["sunk"] : [] })),
      last,
      picked: aiming && isSalvo ? session.salvo : undefined,
      hint: odds?.seat === seat ? odds : undefined,
      notes: parts.notepad?.notesOn(session, seat, incoming, say),
      onChoose: aiming ? choose : undefined,
    }),
    h("ul.roster", {}, told.map(rosterEntry)),
  );
}
