// The rules as docs/rules.md states them, written apart from the source and with none of its code, to be compared with it.
import { headsFor, name, tooClose } from "./layouts.ts";

export function modelOf({ rules, opponent, first }, fleets) {
  const solo = opponent === "none";
  const cells = Array.from({ length: rules.rows * rules.cols }, (_, n) =>
    name(Math.floor(n / rules.cols), n % rules.cols),
  );
  const sides = fleets.map((fleet) => ({
    fired: 0,
    marks: new Map(rules.land.map((cell) => [cell, "."])),
    ships: (fleet ?? []).map((ship) => {
      const kind = rules.ships.find((each) => each.name === ship.name);
      return {
        ...ship,
        shots: kind.shots ?? 1,
        head: headsFor(kind, rules).get(ship.cells.join()),
        hits: 0,
        sunk: false,
      };
    }),
  }));
  const left = (seat) => (solo && seat === 1 ? 0 : (rules.shotLimit ?? 2000) - sides[seat].fired);
  const sunkOf = (seat) => sides[seat].ships.filter(({ sunk }) => sunk).length;
  const lost = (seat) => sunkOf(seat) === sides[seat].ships.length;
  const model = { turn: first, end: null, inLastRound: false };

  model.grid = (seat) =>
    cells
      .map((cell) => sides[seat].marks.get(cell) ?? "~")
      .join("")
      .match(new RegExp(`.{${rules.cols}}`, "g"));

  model.shotsDue = () => {
    if (rules.turn !== "salvo") return 1;
    const guns = sides[model.turn].ships.reduce((sum, ship) => sum + (ship.sunk ? 0 : ship.shots), 0);
    return Math.min(
      rules.salvoSize ?? (guns || 1),
      40,
      cells.length - sides[1 - model.turn].marks.size,
      left(model.turn),
    );
  };

  function strike(targets, seat) {
    const { marks, ships } = sides[1 - seat];
    const truths = [];
    for (const at of targets) {
      const ship = marks.has(at) ? undefined : ships.find((each) => each.cells.includes(at));
      const sinks = ship !== undefined && (++ship.hits === ship.cells.length || ship.head === at) && !ship.sunk;
      if (sinks) ship.sunk = true;
      if (!marks.has(at)) marks.set(at, ship ? "X" : "-");
      if (sinks && !rules.touching && rules.report === "shot" && rules.sinkings !== "silent") {
        const water = cells.filter((cell) => !marks.has(cell) && !ship.cells.includes(cell));
        for (const cell of water) if (ship.cells.some((own) => tooClose(own, cell, rules))) marks.set(cell, ".");
      }
      truths.push({ at, ship, sinks });
      sides[seat].fired++;
      if (rules.report === "shot" && lost(1 - seat)) break;
    }
    return truths;
  }

  function tellEach(truths) {
    return truths.map(({ at, ship, sinks }) => {
      if (sinks && rules.sinkings !== "silent")
        return { at, result: "sunk", ship: rules.sinkings === "named" ? ship.name : null };
      return { at, result: ship ? "hit" : "miss", ship: ship && rules.nameOnHit ? ship.name : null };
    });
  }

  function tellTotals(truths, { marks, ships }) {
    const hits = truths.filter(({ ship }) => ship).sort((a, b) => ships.indexOf(a.ship) - ships.indexOf(b.ship));
    const result = hits.length === truths.length ? "hit" : hits.length === 0 ? "miss" : "unknown";
    if (result === "unknown") for (const { at } of truths) marks.set(at, "?");
    const sinkings = rules.sinkings === "silent" ? [] : hits.filter(({ sinks }) => sinks);
    const told = truths.map(({ at }) => ({ at, result, ship: null }));
    told.at(-1).salvo = {
      size: truths.length,
      hits: hits.length,
      ships: rules.nameOnHit ? hits.map(({ ship }) => ship.name) : [],
      sunk: sinkings.map(({ ship }) => (rules.sinkings === "named" ? ship.name : null)),
    };
    return told;
  }

  model.fire = (targets) => {
    const [seat, enemy] = [model.turn, 1 - model.turn];
    const truths = strike(targets, seat);
    const again = rules.turn === "streak" && truths[0].ship && left(seat) > 0;
    const draw = { winner: null, reason: "draw" };
    if (model.inLastRound) {
      if (lost(enemy)) model.end = draw;
      else if (!again) model.end = { winner: enemy, reason: "sunk" };
    } else if (lost(enemy)) {
      model.inLastRound = rules.lastRound && seat === first && left(enemy) > 0;
      if (model.inLastRound) model.turn = enemy;
      else model.end = { winner: seat, reason: "sunk" };
    } else if (left(0) + left(1) === 0) {
      const lead = solo ? -1 : sunkOf(1) - sunkOf(0);
      model.end = lead === 0 ? draw : { winner: lead > 0 ? 0 : 1, reason: "out_of_shots" };
    } else if (!again && left(enemy) > 0) model.turn = enemy;
    return rules.report === "shot" ? tellEach(truths) : tellTotals(truths, sides[enemy]);
  };
  return model;
}
