// Geometry written apart from the source's, so that tests have something independent to compare with.
const name = (row, col) => String.fromCharCode(65 + col) + (row + 1);
const spot = (cell) => [Number(cell.slice(1)) - 1, cell.charCodeAt(0) - 65];

const near = (a, b) => spot(a).every((n, axis) => Math.abs(n - spot(b)[axis]) <= 1);

export function placesFor(size, { rows, cols, orientation }) {
  const places = [];
  const line = (make) => places.push(Array.from({ length: size }, (_, step) => make(step)));
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) {
      if (col + size <= cols) line((step) => name(row, col + step));
      if (row + size <= rows && size > 1 && orientation === "any") line((step) => name(row + step, col));
    }
  }
  return places;
}

const clash = (a, b, { touching }) => a.some((x) => b.some((y) => (touching ? x === y : near(x, y))));

export function allLayouts(rules) {
  return rules.ships.reduce(
    (layouts, { size }) => {
      const places = placesFor(size, rules);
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
        placesFor(expected[index].size, rules).some((cells) => cells.join() === ship.cells.join()) &&
        !fleet.slice(0, index).some((other) => clash(ship.cells, other.cells, rules)),
    )
  );
}
