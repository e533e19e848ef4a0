import { h, type Markup } from "./dom.ts";

/** A ship from above, bow to the right, on a grid of 20 units a cell. */
export function shipArt(size: number): Markup {
  const length = size * 20;
  const bow = size > 1 ? 15 : 9;
  const hull = `M6 4H${length - 1 - bow}q${bow * 0.6} 0 ${bow} 6q${-bow * 0.4} 6 ${-bow} 6H6q-4 0-4-6t4-6z`;
  const turret = (x: number, way: number): string =>
    `M${x - 2.8} 10a2.8 2.8 0 1 0 5.6 0a2.8 2.8 0 1 0-5.6 0M${x} 9.3h${way * 7}v1.4h${way * -7}z`;
  const bridge = (x: number, half: number): string => `M${x - half} 7h${2 * half - 2}l2 2v2l-2 2H${x - half}z`;
  const middle = (size - 1) >> 1;
  const fittings = Array.from({ length: size }, (_, cell) => {
    if (cell === middle) return bridge(cell * 20 + (size > 2 ? 10 : size > 1 ? 13 : 9), size > 1 ? 7 : 3.5);
    return cell < middle ? turret(cell * 20 + 13, -1) : turret(cell * 20 + 6, 1);
  });
  return h(
    "svg",
    { viewBox: `0 0 ${length} 20`, "aria-hidden": true },
    h("path.hull", { d: hull }),
    fittings.map((d) => h("path.deck", { d })),
  );
}
