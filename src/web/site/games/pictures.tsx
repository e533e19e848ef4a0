// Small pictures of ships, in units of one cell. The boards that are played on are the element's.
import type { VNode } from "preact";
import { type Cell, cellAt, columnLetter, formatCell } from "../../../domain/board/cell.ts";
import { headOf, placeOf } from "../../../domain/fleet/place.ts";
import { posesOf } from "../../../domain/fleet/pose.ts";
import { hullLinks } from "../../../domain/format/picture.ts";
import type { Rules } from "../../../domain/rules/rules.ts";

/** A fleet is packed into a strip about this many times as wide as it is high, and never so narrow that small ones swell. */
const STRIP_RATIO = 4.2;
const LEAST_WIDTH = 10;
const GAP = 0.2;

/** A mode's ships side by side, in as many rows as they need. */
export function FleetPicture({ rules }: { readonly rules: Rules }): VNode {
  const poses = rules.ships.map((ship) => posesOf(ship, rules)[0]);
  const area = poses.reduce((sum, { width, height }) => sum + width * height, 0);
  const stripWidth = Math.max(LEAST_WIDTH, Math.sqrt(area * STRIP_RATIO));
  let [left, top, bottom] = [0, 0, 0];
  const ships = poses.map(({ cells, head, width, height }, index) => {
    if (left + width > stripWidth) [left, top] = [0, bottom + GAP];
    const transform = `translate(${left} ${top})`;
    left += width + GAP;
    bottom = Math.max(bottom, top + height);
    return (
      <g key={index} transform={transform}>
        <Ship cells={cells} head={head} />
      </g>
    );
  });
  return (
    <svg
      class="picture fleet"
      viewBox={`0 0 ${stripWidth} ${bottom}`}
      preserveAspectRatio="xMinYMid"
      role="img"
      aria-label={`Ships of ${rules.ships.map(({ size }) => size).join(", ")} cells`}
    >
      {ships}
    </svg>
  );
}

interface BoardProps {
  readonly rules: Rules;
  readonly ships: readonly { readonly name: string; readonly cells: readonly string[] }[];
  readonly label: string;
}

/** A fleet where it lies. */
export function BoardPicture({ rules, ships, label }: BoardProps): VNode {
  const { rows, cols, land } = rules;
  const upTo = (count: number): number[] => [...Array(count).keys()];
  const lines = [...upTo(rows).map((row) => `M0 ${row}h${cols}`), ...upTo(cols).map((col) => `M${col} 0v${rows}`)];
  const headIn = ({ name, cells }: BoardProps["ships"][number]): Cell | null => {
    const ship = rules.ships.find((each) => each.name === name);
    const place = ship && placeOf(cells, ship, rules);
    return place ? headOf(place) : null;
  };
  return (
    <svg class="picture board" viewBox={`-1 -1 ${cols + 1} ${rows + 1}`} role="img" aria-label={label}>
      <rect class="water" width={cols} height={rows} rx={0.2} />
      {land.map(cellAt).map(({ row, col }) => (
        <rect key={`${row} ${col}`} class="land" x={col} y={row} width={1} height={1} />
      ))}
      <path class="lines" d={lines.join("")} />
      {upTo(cols).map((col) => (
        <text key={`column ${col}`} x={col + 0.5} y={-0.3}>
          {columnLetter(col)}
        </text>
      ))}
      {upTo(rows).map((row) => (
        <text key={`row ${row}`} x={-0.5} y={row + 0.68}>
          {row + 1}
        </text>
      ))}
      {ships.map((ship) => (
        <Ship key={ship.name} cells={ship.cells.map(cellAt)} head={headIn(ship)} />
      ))}
    </svg>
  );
}

/** A thick line through a ship's cells, with a dot in each so that they can be counted. */
function Ship({ cells, head }: { readonly cells: readonly Cell[]; readonly head: Cell | null }): VNode {
  const centre = ({ row, col }: Cell): string => `${col + 0.5} ${row + 0.5}`;
  const joints = hullLinks(cells.map(formatCell)).map(([from, to]) => `M${centre(from)}L${centre(to)}`);
  return (
    <>
      <path class="hull" d={joints.join("")} />
      <path class="pegs" d={cells.map((cell) => `M${centre(cell)}h0`).join("")} />
      {head && <path class="head" d={`M${centre(head)}h0`} />}
    </>
  );
}
