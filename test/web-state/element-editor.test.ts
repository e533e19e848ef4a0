import { expect, test } from "vitest";
import { cellAt } from "../../src/domain/board/cell.ts";
import { parseFleet } from "../../src/domain/fleet/fleet.ts";
import { posesOf } from "../../src/domain/fleet/pose.ts";
import { PRESETS } from "../../src/domain/rules/presets.ts";
import { resolveSettings } from "../../src/domain/rules/settings.ts";
import { FleetEditor } from "../../src/web/parts/placing/fleet-editor.ts";
import { accepted, times } from "../support/examples.ts";

const rulesOf = (rules) => accepted(resolveSettings({ rules: { rows: 6, cols: 6, ...rules } })).rules;
const ELL = { name: "Ell", shape: ["#.", "#.", "##"] };
const editing = (rules, ...ships) =>
  new FleetEditor(rulesOf(rules), { arranged: ships.map((ship) => ship.split(" ")) });
const lies = (editor) => editor.cells[editor.selected].join(" ");
const afterEachOfFour = (editor, edit) =>
  times(4, () => {
    edit();
    return lies(editor);
  });

test.each(Object.keys(PRESETS))("%s starts with a fleet that the server takes, which a reload keeps", (preset) => {
  const { rules } = PRESETS[preset];
  const editor = new FleetEditor(rules);
  expect(editor.firstBlocked()).toBeUndefined();
  accepted(parseFleet(editor.fleet(), rules));
  expect(new FleetEditor(rules, { arranged: editor.cells }).cells).toEqual(editor.cells);
  expect(editor.canMirror).toBe(false);
});

test("turning and mirroring reach every pose of a shape", () => {
  const editor = editing({ ships: [ELL] }, "B2 B3 B4 C4");
  const turns = () => afterEachOfFour(editor, () => editor.rotate());
  const plain = turns();
  expect([plain[0], plain[3]]).toEqual(["B2 C2 D2 B3", "B2 B3 B4 C4"]);
  editor.mirror();
  expect([editor.canMirror, lies(editor)]).toEqual([true, "C2 C3 B4 C4"]);
  expect(new Set([...plain, ...turns()]).size).toBe(posesOf(editor.rules.ships[0], editor.rules).length);
});

test("a ship that may lie only as drawn neither turns nor mirrors", () => {
  const editor = editing({ ships: [ELL], orientation: "horizontal" }, "B2 B3 B4 C4");
  editor.rotate();
  editor.mirror();
  expect([editor.canRotate, editor.canMirror, lies(editor)]).toEqual([false, false, "B2 B3 B4 C4"]);
});

test("taps on one cell turn a ship through the diagonals, and it stays under the finger", () => {
  const editor = editing({ ships: [3], diagonals: true }, "B3 C3 D3");
  const taps = afterEachOfFour(editor, () => editor.choose(cellAt("C3")));
  expect(taps).toEqual(["C3 C4 C5", "C3 D4 E5", "D2 C3 B4", "B3 C3 D3"]);
});

test("a ship does not turn where the board is too narrow", () => {
  const editor = editing({ rows: 2, ships: [3] }, "A1 B1 C1");
  editor.rotate();
  expect(lies(editor)).toBe("A1 B1 C1");
});

test.each([
  [{ land: ["B1"] }, "A3 B3", "land"],
  [{}, "B1 B2", 1],
  [{ touching: false }, "C2 D2", 1],
  [{ touching: false, touchCorners: true }, "C2 D2", undefined],
])("under %j, what blocks A1 B1 beside %s is %s", (rules, other, obstacle) => {
  expect(editing({ ships: [2, 2], ...rules }, "A1 B1", other).obstacleTo(0)).toBe(obstacle);
});

test("a layout of release 0.2 is read, and one of other ships gives way", () => {
  const layout = [
    { row: 1, col: 2, size: 3, vertical: true },
    { row: 5, col: 0, size: 2, vertical: false },
  ];
  expect(new FleetEditor(rulesOf({ ships: [3, 2] }), { layout }).cells.join(" ")).toBe("C2,C3,C4 A6,B6");
  expect(new FleetEditor(rulesOf({ ships: [4] }), { layout }).cells).toEqual([times(4, () => expect.any(String))]);
});
