import type { VNode } from "preact";
import { h, type Markup } from "../../views/dom.ts";
import { shipArt } from "../../views/ship-art.ts";
import { drawing } from "../games/pictures.tsx";

const RING = "M7 10a3 3 0 1 0 6 0a3 3 0 1 0-6 0";
const CROSSED_DISC = "M3 10a7 7 0 1 0 14 0a7 7 0 1 0-14 0M7 7l6 6m0-6l-6 6";

function ship(row: number, col: number, size: number, turn = 0): Markup {
  return h("div", { style: `--row:${row};--col:${col};--size:${size};--turn:${turn}deg` }, shipArt(size));
}

function mark(row: number, col: number, kind: "hit" | "miss"): Markup {
  return h(
    "svg",
    { viewBox: "0 0 20 20", style: `--row:${row};--col:${col}` },
    h(`path.${kind}`, { d: kind === "hit" ? CROSSED_DISC : RING }),
  );
}

const SCENE = [
  ship(1, 1, 4),
  ship(2, 6, 3, 90),
  ship(4, 1, 2),
  mark(1, 3, "hit"),
  mark(1, 4, "hit"),
  mark(1, 5, "miss"),
  mark(2, 3, "miss"),
  mark(3, 0, "miss"),
  mark(4, 4, "miss"),
];

/** The corner of a battle, for the front page, drawn with the element's own ships. */
export function Art(): VNode {
  return <div id="art" aria-hidden="true" ref={drawing(SCENE)} />;
}
