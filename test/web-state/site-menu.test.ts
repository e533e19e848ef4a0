import { afterEach, expect, test, vi } from "vitest";
import { PRESET_NAMES, PRESETS } from "../../src/domain/rules/presets.ts";
import { choicesOf, effectiveChoices, lastChoices, newGameFor, rulesOf } from "../../src/web/site/menu/choices.ts";
import { changedRules } from "../../src/web/site/menu/own-rules.ts";
import { accepted } from "../support/examples.ts";

const form = (preset, change) => ({
  name: "",
  place: false,
  clock: false,
  rated: false,
  ...choicesOf(preset),
  ...change,
});
const shape = (...drawing) => [{ drawing, count: "2" }];

afterEach(() => vi.unstubAllGlobals());

test.each(PRESET_NAMES)("the untouched form for %s changes no rule", (preset) => {
  expect(accepted(changedRules(form(preset), PRESETS[preset]))).toEqual({});
  expect(accepted(rulesOf(form(preset)))).toEqual(PRESETS[preset].rules);
});

test.each([
  ["classic", { ships: " ５, 4;3  3 2" }, { ships: PRESETS.classic.rules.ships }],
  ["classic", { land: "d3, c3" }, { land: ["C3", "D3"] }],
  ["classic", { spacing: "corners" }, { touching: false, touchCorners: true }],
  [
    "classic",
    { turn: "fixed", report: "salvo", naming: "silent" },
    { salvoSize: 3, report: "salvo", sinkings: "silent" },
  ],
  ["classic", { lastRound: true, shotLimit: "50" }, { lastRound: true, shotLimit: 50 }],
  ["classic", { ships: "", shapes: shape("....", ".#..", ".##.") }, { ships: Array(2).fill({ shape: ["#.", "##"] }) }],
  ["salvo", { ships: "3 2", shipShots: "2 0" }, { ships: [{ shots: 2 }, { shots: 0 }] }],
  ["paper-salvo", { turn: "alternate" }, { turn: "alternate", report: "shot", diagonals: true }],
  ["three-shots", { turn: "streak" }, { turn: "streak", salvoSize: null }],
  ["planes", { ships: "2" }, { ships: [{ name: "Ship 1" }, ...PRESETS.planes.rules.ships] }],
  ["duel", { ships: "2" }, { ships: [{ size: 1 }, { size: 1 }] }],
])("%s with %j", (preset, change, rules) => {
  expect(accepted(rulesOf(form(preset, change)))).toMatchObject(rules);
});

test.each([
  ["classic", { rows: "" }, "“Rows” must be a whole number from 2 to 26, not 0."],
  ["classic", { shotLimit: "0" }, "“Limit on shots” must be a whole number from 1 to 2000, not 0."],
  ["classic", { turn: "fixed", salvoSize: "41" }, "“Shots in a salvo” must be a whole number from 1 to 40, not 41."],
  ["classic", { ships: "five" }, "Give the ships as whole numbers, like 5 4 3 3 2."],
  ["classic", { ships: "" }, "A fleet has 1 to 40 ships."],
  ["classic", { ships: "30" }, "A ship’s size must be a whole number from 1 to 26, not 30."],
  ["duel", { ships: "99999999999" }, "A fleet has 1 to 40 ships."],
  ["classic", { land: "C3 sea" }, "Give the islands as cells, like C3 D3. “sea” is not one."],
  ["classic", { land: "K1" }, "The island K1 is off the board, which runs from A1 to J10."],
  ["duel", { ships: "12", land: "A1 A2" }, "The ships cover 12 cells, and at most 11 fit"],
  ["classic", { shapes: shape(".....") }, "Shape 1 must have 2 to 16 cells."],
  ["classic", { shapes: shape("#.#") }, "Shape 1 must have its cells joined"],
  ["classic", { shapes: shape("@##") }, "Shape 1 must show by its cells where its head is"],
  ["classic", { shapes: [{ drawing: ["##"], count: "" }] }, "Say how many ships have shape 1."],
  ["paper-salvo", { spacing: "apart" }, "Ships that lie diagonally must be allowed to touch."],
  ["paper-salvo", { ships: "3 2" }, "“Shots from each ship” needs 2 numbers from 0 to 5"],
  ["salvo", { naming: "silent" }, "Never announcing a sinking needs a salvo of a fixed size"],
  ["salvo", { lastRound: true }, "A last round needs a salvo of a fixed size"],
  ["ten-turns", { ships: "12" }, "These ships take 12 hits, and this mode has only 10 shots."],
])("%s with %j is refused in the form's own words", (preset, change, words) => {
  const { detail } = newGameFor(form(preset, change), "computer");
  expect(detail).toContain(words);
  expect(detail).not.toContain('"');
});

test("a rated game sets the host's own rules aside, but only for a player", () => {
  const choices = form("classic", { rows: "12", rated: true });
  const started = (isPlayer) => accepted(newGameFor(effectiveChoices(choices, isPlayer), "computer"));
  expect(started(true)).toMatchObject({ attributes: { rules: "{}" }, asPlayer: { rated: true } });
  expect(started(false)).toMatchObject({ attributes: { rules: expect.stringContaining('"rows":12') } });
  expect(started(false).asPlayer.rated).toBeUndefined();
});

test("choices that the last release stored still hold, and a challenge replaces a solo mode", () => {
  const stored = `{"preset":"ten-turns","rows":"9","cols":"8","ships":"4","hints":false,"place":true,"clock":false,"rated":false,"name":"Al"}`;
  vi.stubGlobal("localStorage", { "battleship choices": stored, "battleship name": '"Al"' });
  expect(lastChoices()).toMatchObject({ name: "Al", place: true });
  expect(accepted(rulesOf(lastChoices()))).toMatchObject({ rows: 9, shotLimit: 10, ships: Array(4).fill({ size: 1 }) });
  expect(lastChoices(true).preset).toBe("classic");
});
