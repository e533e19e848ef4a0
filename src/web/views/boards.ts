import type { GameView, HintReply, ShipView, Shot } from "../../client/index.ts";
import { type Cell, formatCell } from "../../domain/board/cell.ts";
import { emptyGrid, markAt, UNTRIED } from "../../domain/board/grid.ts";
import { nameOf } from "../../domain/format/commentary.ts";
import { lastMove, withWrecks } from "../element/replay.ts";
import type { Session } from "../element/session.ts";
import { h, type Markup } from "./dom.ts";
import { gridView } from "./grid.ts";
import { shipArt } from "./ship-art.ts";

/** One seat's waters. `shots` are those that `game` shows, and `odds` shade them. */
export function boardView(
  session: Session,
  game: GameView,
  seat: number,
  shots: readonly Shot[],
  odds?: HintReply,
): Markup {
  const { rules, you } = game;
  const { board, player } = game.seats[seat] ?? {};
  const shooter = game.seats[1 - seat];
  const isOwn = seat === you;
  const isTarget = !isOwn && you !== null;
  const title = isOwn ? "Your fleet" : game.opponent === "none" ? "Hidden fleet" : (player ?? nameOf(game, seat));
  const grid = board?.grid ?? emptyGrid(rules);
  const ships = withWrecks(
    board?.ships ?? [],
    shots.filter((shot) => shot.seat !== seat),
  );
  const last = lastMove(game, shots, 1 - seat).map(({ at }) => at);
  const aiming = isTarget && game.turn === you;
  const isSalvo = rules.turn === "salvo";

  const choose = (cell: Cell): void => {
    const at = formatCell(cell);
    const { salvo } = session;
    if (markAt(grid, cell) !== UNTRIED && rules.repeats === "refuse") {
      // A second tap on the cell just fired at must not push its result off the screen.
      if (!last.includes(at))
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
      h("bdi", !isOwn && player ? { class: "handle", title: "A registered player" } : {}, title),
      h(
        "span.note",
        {},
        `${board?.shipsLeft ?? 0} afloat · ${shooter?.hits ?? 0} hit · ${shooter?.misses ?? 0} missed`,
      ),
    ),
    gridView({
      label: isTarget ? `Enemy waters: ${title}` : title,
      grid,
      ships,
      last,
      picked: aiming && isSalvo ? session.salvo : undefined,
      hint: odds,
      onChoose: aiming ? choose : undefined,
    }),
    h("ul.roster", {}, ships.map(rosterEntry)),
  );
}

function rosterEntry({ name, size, sunk }: ShipView): Markup {
  return h(
    "li",
    { class: sunk && "sunk", style: `--size:${size}` },
    shipArt(size),
    h("bdi", { "aria-hidden": true }, name),
    h("span.unseen", {}, `${name}, size ${size}${sunk ? ", sunk" : ""}`),
  );
}
