// What random fleets cost a new game, and how near the stirred presets come to uniform.
import { cellAt } from "../../src/domain/board/cell.ts";
import { drawPlaces, largestFirst } from "../../src/domain/fleet/draw-places.ts";
import type { Fleet } from "../../src/domain/fleet/fleet.ts";
import { assignPlaces, randomFleet } from "../../src/domain/fleet/random-fleet.ts";
import { seededRandom } from "../../src/domain/random.ts";
import { PRESET_NAMES, PRESETS } from "../../src/domain/rules/presets.ts";
import type { Rules } from "../../src/domain/rules/rules.ts";
import { mean, median, millisecondsFor, printTable, standardError, times } from "../figures.ts";
import { withServer } from "./runtime.ts";

const CREATIONS = 40;
const EXACT_FLEETS = 1000;
const STIRRED_FLEETS = 10_000;

/** The presets take turns, so that a slow spell of the machine falls on them all alike. */
export async function creation(): Promise<void> {
  const taken = PRESET_NAMES.map((): number[] => []);
  await withServer("api", async (url) => {
    for (let round = -10; round < CREATIONS; round++) {
      for (const [index, preset] of PRESET_NAMES.entries()) {
        const milliseconds = await millisecondsFor(async () => {
          const reply = await fetch(`${url}/v1/games`, { method: "POST", body: JSON.stringify({ preset }) });
          if (!reply.ok) throw new Error(await reply.text());
          await reply.arrayBuffer();
        });
        if (round >= 0) taken[index].push(milliseconds);
      }
    }
  });
  const rows = taken.map((each, index) => [
    PRESET_NAMES[index],
    median(each).toFixed(1),
    (median(each) / median(taken[0])).toFixed(2),
  ]);
  printTable("Creating a game", ["Preset", "Median, ms", "÷ classic"], rows);
}

/** It takes several minutes, since one exact fleet needs millions of draws. */
export function uniformity(): void {
  const random = seededRandom("1".repeat(32));
  const rows = [PRESETS.german, PRESETS.brazilian].flatMap(({ name, rules }) => {
    const draw = (): Fleet =>
      assignPlaces(rules.ships, drawPlaces(largestFirst(rules.ships), rules, random, Infinity) ?? [], random);
    const samples = [times(EXACT_FLEETS, draw), times(STIRRED_FLEETS, () => randomFleet(rules, random))];
    return Object.entries(featuresOf(rules)).map(([feature, measure]) => [
      name,
      feature,
      ...samples
        .map((fleets) => fleets.map(measure))
        .map((values) => `${mean(values).toFixed(2)} ± ${standardError(values).toFixed(2)}`),
    ]);
  });
  printTable(
    "Exact and stirred fleets",
    ["Preset", "Mean", `${EXACT_FLEETS} exact`, `${STIRRED_FLEETS} stirred`],
    rows,
  );
}

function featuresOf({ rows }: Rules): Record<string, (fleet: Fleet) => number> {
  const onEdge = (ships: Fleet): number =>
    ships
      .flatMap(({ cells }) => cells.map(cellAt))
      .filter(({ row, col }) => row % (rows - 1) === 0 || col % (rows - 1) === 0).length;
  const isUpright = ({ cells }: Fleet[number]): boolean => cells[0][0] === cells[1][0];
  return {
    "cells on the edge": onEdge,
    "of them, the largest ship's": (fleet) => onEdge(fleet.slice(0, 1)),
    "the two largest ships parallel": ([first, second]) => Number(isUpright(first) === isUpright(second)),
  };
}
