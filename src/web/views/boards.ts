import type { GameView, ShipView } from "../../client/index.ts";
import { type Cell, formatCell } from "../../domain/cell.ts";
import { nameOf } from "../../domain/commentary.ts";
import { emptyGrid, markAt, UNTRIED } from "../../domain/grid.ts";
import type { ShotEvent } from "../element/replay.ts";
import type { Session } from "../element/session.ts";
import { h, type Markup } from "./dom.ts";
import { gridView } from "./grid.ts";
import { shipArt } from "./ship-art.ts";

/** Both boards, the one to fire at first. `shots` are those that `game` shows. */
export function boardsView(session: Session, game: GameView, shots: readonly ShotEvent[]): Markup {
  const own = game.you ?? 0;
  const seats = game.opponent === "none" ? [1] : [1 - own, own];
  return h(
    "div.boards",
    {},
    seats.map((seat) => sideView(session, game, seat, shots)),
  );
}

/** One seat's latest move, or its latest run of them. */
export function lastMove(shots: readonly ShotEvent[], shooter: number): ShotEvent[] {
  const fired = shots.filter(({ seat }) => seat === shooter);
  return fired.filter(({ time }) => time === fired.at(-1)?.time);
}

function sideView(session: Session, game: GameView, seat: number, shots: readonly ShotEvent[]): Markup {
  const board = game.seats[seat]?.board;
  const shooter = game.seats[1 - seat];
  const isOwn = seat === game.you;
  const isTarget = !isOwn && game.you !== null;
  const title = isOwn ? "Your fleet" : game.opponent === "none" ? "Hidden fleet" : nameOf(game, seat);
  const grid = board?.grid ?? emptyGrid(game.rules);
  const ships = board?.ships ?? game.rules.ships.map((ship) => ({ ...ship, sunk: false, cells: null }));
  const aiming = isTarget && game.turn === game.you;
  const isSalvo = game.rules.turn === "salvo";

  const choose = (cell: Cell): void => {
    const at = formatCell(cell);
    const { salvo } = session;
    if (markAt(grid, cell) !== UNTRIED && game.rules.repeats === "refuse") {
      session.change(() => (session.notice = `${at} is known already. Choose an untried cell.`));
    } else if (!isSalvo) {
      void session.send((client) => client.fire(at));
    } else {
      const others = salvo.filter((other) => other !== at);
      session.change(() => (session.salvo = salvo.includes(at) ? others : [...others, at].slice(-game.shotsDue)));
    }
  };

  return h(
    "section",
    { class: `${isOwn ? "own" : ""} ${game.turn === 1 - seat ? "underfire" : ""}` },
    h(
      "header",
      {},
      h("bdi", {}, title),
      h(
        "span.note",
        {},
        `${board?.shipsLeft ?? ships.length} afloat · ${shooter?.hits ?? 0} hit · ${shooter?.misses ?? 0} missed`,
      ),
    ),
    h(
      "div.scroll",
      {},
      gridView({
        label: isTarget ? `Enemy waters: ${title}` : title,
        grid,
        ships,
        last: lastMove(shots, 1 - seat).map(({ at }) => at),
        picked: aiming && isSalvo ? session.salvo : undefined,
        hint: isTarget ? session.hint : undefined,
        onChoose: aiming ? choose : undefined,
      }),
    ),
    h("ul.roster", {}, ships.map(rosterEntry)),
  );
}

function rosterEntry({ name, size, sunk }: ShipView): Markup {
  return h(
    "li",
    { class: sunk && "sunk", style: `--size:${size}` },
    shipArt(size),
    h("bdi", {}, name),
    h("span.unseen", {}, `, size ${size}${sunk ? ", sunk" : ""}`),
  );
}
