// Geometry written apart from the source's, so that tests have something independent to compare with.
export const name = (row, col) => String.fromCharCode(65 + col) + (row + 1);
const spot = (cell) => [Number(cell.slice(1)) - 1, cell.charCodeAt(0) - 65];

/** Whether two cells are the same, or too close for two ships under these rules. */
export function tooClose(a, b, { touching, touchCorners }) {
  const [down, across] = spot(a).map((n, axis) => Math.abs(n - spot(b)[axis]));
  return touching ? a === b : touchCorners ? down + across <= 1 : down <= 1 && across <= 1;
}

/** Each way that a ship can be turned, as a list of [row, col, isHead]. */
function waysOf({ size, shape }, { orientation, diagonals }) {
  const steps = [
    [0, 1],
    [1, 0],
    [1, 1],
    [1, -1],
  ].slice(0, orientation === "horizontal" ? 1 : diagonals ? 4 : 2);
  if (!shape) return steps.map(([down, across]) => Array.from({ length: size }, (_, n) => [n * down, n * across]));
  const drawn = shape.flatMap((line, row) =>
    [...line].flatMap((mark, col) => (mark === "." ? [] : [[row, col, mark === "@"]])),
  );
  if (orientation === "horizontal") return [drawn];
  const signs = [
    [1, 1],
    [1, -1],
    [-1, 1],
    [-1, -1],
  ];
  return signs.flatMap(([a, b]) => [
    drawn.map(([row, col, head]) => [a * row, b * col, head]),
    drawn.map(([row, col, head]) => [a * col, b * row, head]),
  ]);
}

/** The head, or `undefined`, for each list of cells that a ship can take. The keys are the lists, joined. */
export function headsFor(ship, rules) {
  const { rows, cols, land = [] } = rules;
  const heads = new Map();
  for (const way of waysOf(ship, rules)) {
    const sorted = way.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
    for (let first = 0; first < rows * cols; first++) {
      const moved = sorted.map(([row, col]) => [
        row - sorted[0][0] + Math.floor(first / cols),
        col - sorted[0][1] + (first % cols),
      ]);
      if (moved.some(([row, col]) => row >= rows || col < 0 || col >= cols)) continue;
      const cells = moved.map(([row, col]) => name(row, col));
      if (!cells.some((cell) => land.includes(cell)))
        heads.set(cells.join(), cells[sorted.findIndex(([, , head]) => head)]);
    }
  }
  return heads;
}

/** It takes a ship, or the size of a straight one. */
export function placesFor(ship, rules) {
  return [...headsFor(typeof ship === "number" ? { size: ship } : ship, rules).keys()].map((cells) => cells.split(","));
}

const clash = (a, b, rules) => a.some((x) => b.some((y) => tooClose(x, y, rules)));

export function allLayouts(rules) {
  return rules.ships.reduce(
    (layouts, ship) => {
      const places = placesFor(ship, rules);
      return layouts.flatMap((layout) =>
        places
          .filter((cells) => !layout.some((other) => clash(cells, other, rules)))
          .map((cells) => [...layout, cells]),
      );
    },
    [[]],
  );
}

export function isLegal(fleet, rules) {
  const expected = rules.ships.filter((ship) => !rules.partialFleet || fleet.some((own) => own.name === ship.name));
  return (
    fleet.length === expected.length &&
    fleet.every(
      (ship, index) =>
        ship.name === expected[index].name &&
        headsFor(expected[index], rules).has(ship.cells.join()) &&
        !fleet.slice(0, index).some((other) => clash(ship.cells, other.cells, rules)),
    )
  );
}
