// Still pictures of ships, drawn with the element's own art.
import type { VNode } from "preact";
import { type Cell, cellAt, formatCell } from "../../../domain/board/cell.ts";
import { headOf, placeOf } from "../../../domain/fleet/place.ts";
import type { Rules } from "../../../domain/rules/rules.ts";
import { type Markup, render } from "../../views/dom.ts";
import { fleetPicture } from "../../views/fleet-picture.ts";
import { shipOn, UNITS } from "../../views/ship-art.ts";
import { say } from "../words/say.ts";

/** A `ref` that fills its node with the element's markup. */
export function drawing(markup: readonly Markup[]): (node: Element | null) => void {
  return (node) => void (node && render(node, markup));
}

/** A mode's ships side by side. */
export function FleetPicture({ rules }: { readonly rules: Rules }): VNode {
  const label = say("site.fleetPicture", { sizes: say.list(rules.ships.map(({ size }) => `${size}`)) });
  return <div class="picture fleet" role="img" aria-label={label} ref={drawing([fleetPicture(rules)])} />;
}

interface BoardProps {
  readonly rules: Rules;
  readonly ships: readonly { readonly name: string; readonly cells: readonly string[] }[];
  readonly label: string;
  /** With this, each cell can be tapped. That is for a pointer alone, so there must be another way for a keyboard. */
  readonly onTap?: (cell: string) => void;
}

/** A fleet where it lies. Lengths here are in cells. */
export function BoardPicture({ rules, ships, label, onTap }: BoardProps): VNode {
  const { rows, cols, land } = rules;
  const upTo = (count: number): number[] => [...Array(count).keys()];
  const lines = [...upTo(rows).map((row) => `M0 ${row}h${cols}`), ...upTo(cols).map((col) => `M${col} 0v${rows}`)];
  const headIn = ({ name, cells }: BoardProps["ships"][number]): Cell | undefined => {
    const ship = rules.ships.find((each) => each.name === name);
    const place = ship && placeOf(cells, ship, rules);
    return (place && headOf(place)) ?? undefined;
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
          {say.cell(formatCell({ row: 0, col })).slice(0, -1)}
        </text>
      ))}
      {upTo(rows).map((row) => (
        <text key={`row ${row}`} x={-0.5} y={row + 0.68}>
          {row + 1}
        </text>
      ))}
      <g
        transform={`scale(${1 / UNITS})`}
        ref={drawing(ships.map((ship) => shipOn(ship.cells.map(cellAt), headIn(ship))))}
      />
      {onTap &&
        upTo(rows).flatMap((row) =>
          upTo(cols).map((col) => {
            const cell = formatCell({ row, col });
            return (
              // biome-ignore lint/a11y/noStaticElementInteractions: see `onTap`
              <rect key={cell} data-cell={cell} x={col} y={row} width={1} height={1} onClick={() => onTap(cell)} />
            );
          }),
        )}
    </svg>
  );
}
