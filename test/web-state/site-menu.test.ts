import { afterEach, expect, test, vi } from "vitest";
import { PRESET_NAMES, PRESETS } from "../../src/domain/rules/presets.ts";
import { choicesOf, effectiveChoices, inMode, lastChoices } from "../../src/web/site/menu/choices.ts";
import { toggleLand } from "../../src/web/site/menu/land-field.ts";
import { newGameFor } from "../../src/web/site/menu/new-game.ts";
import { boardOf, changedRules, playableRules } from "../../src/web/site/menu/own-rules.ts";
import stored from "../formats/site/4.json";
import { accepted } from "../support/examples.ts";

const form = (preset, change) => ({
  name: "",
  place: false,
  time: "usual",
  rated: false,
  ...choicesOf(preset),
  ...change,
});
const rulesOf = (choices) => playableRules(choices, PRESETS[choices.preset]);
const shape = (...drawing) => [{ drawing, count: "2" }];

afterEach(() => vi.unstubAllGlobals());

test.each(PRESET_NAMES)("the untouched form for %s changes no rule", (preset) => {
  expect(accepted(changedRules(form(preset), PRESETS[preset]))).toEqual({});
  expect(accepted(rulesOf(form(preset)))).toEqual(PRESETS[preset].rules);
});

test.each([
  ["classic", { ships: " ５, 4;3  3 2" }, { ships: PRESETS.classic.rules.ships }],
  ["classic", { land: "c3, d3" }, { land: ["C3", "D3"] }],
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
  ["classic", { ships: "٤، ٣" }, { ships: [{ size: 4 }, { size: 3 }] }],
  ["duel", { ships: "2" }, { ships: [{ size: 1 }, { size: 1 }] }],
])("%s with %j", (preset, change, rules) => {
  expect(accepted(rulesOf(form(preset, change)))).toMatchObject(rules);
});

test.each([
  ["classic", { rows: "" }, "“Rows” needs a whole number from 2 to 26."],
  ["classic", { shotLimit: "0" }, "“Limit on shots” needs a whole number from 1 to 2000."],
  ["classic", { turn: "fixed", salvoSize: "41" }, "“Shots in a salvo” needs a whole number from 1 to 40."],
  ["classic", { ships: "five" }, "Give the ships as whole numbers, like 5 4 3 3 2."],
  ["classic", { ships: "" }, "A fleet has 1 to 40 ships."],
  ["classic", { ships: "30" }, "A ship’s size is a whole number from 1 to 26."],
  ["duel", { ships: "99999999999" }, "A fleet has 1 to 40 ships."],
  ["classic", { land: "C3 sea" }, "Give the islands as cells, like C3 D3. “sea” is not one."],
  ["classic", { land: "K1" }, "The island K1 is off the board."],
  ["duel", { ships: "12", land: "A1 A2" }, "The ships cover 12 cells, and at most 11 fit"],
  ["classic", { shapes: shape(".....") }, "Shape 1 must have 2 to 16 cells."],
  ["classic", { shapes: shape("#.#") }, "Shape 1 must have its cells joined"],
  ["classic", { shapes: shape("@##") }, "Shape 1 must show by its cells where its head is"],
  ["classic", { shapes: [{ drawing: ["##"], count: "" }] }, "Say how many ships have shape 1."],
  ["paper-salvo", { spacing: "apart" }, "Ships that lie diagonally must be allowed to touch."],
  ["paper-salvo", { ships: "3 2" }, "“Shots from each ship” needs a number from 0 to 5 for each ship, 2 in all"],
  ["salvo", { naming: "silent" }, "Never announcing a sinking needs a salvo of a fixed size"],
  ["salvo", { lastRound: true }, "A last round needs a salvo of a fixed size"],
  ["ten-turns", { ships: "12" }, "Hits needed: 12. Shots allowed: 10."],
  ["paper-salvo", { naming: "unnamed" }, "all ships must give as many shots"],
  ["classic", { ships: "11" }, "Ship 1 does not fit on the board."],
])("%s with %j is refused in the form's own words", (preset, change, words) => {
  const { detail } = newGameFor(form(preset, change), "computer");
  expect(detail).toContain(words);
  expect(detail).not.toContain('"');
});

test("a rated game sets the host's own rules aside, but only for a player", () => {
  const choices = form("classic", { rows: "12", rated: true });
  const started = (isPlayer) => accepted(newGameFor(effectiveChoices(choices, isPlayer), "computer"));
  expect(started(true)).toMatchObject({ attributes: { rules: '{"turnSeconds":60}' }, extras: { rated: true } });
  expect(started(false)).toMatchObject({ attributes: { rules: expect.stringContaining('"rows":12') } });
  expect(started(false).extras.rated).toBeUndefined();
});

test("choices that the last release stored still hold, and a challenge replaces a solo mode", () => {
  const released = `{"preset":"ten-turns","rows":"9","cols":"8","ships":"4","hints":false,"place":true,"clock":true,"rated":false,"name":"Al"}`;
  vi.stubGlobal("localStorage", { "battleship choices": released, "battleship name": '"Al"' });
  expect(lastChoices()).toMatchObject({ name: "Al", place: true, time: "60" });
  expect(accepted(rulesOf(lastChoices()))).toMatchObject({ rows: 9, shotLimit: 10, ships: Array(4).fill({ size: 1 }) });
  expect(lastChoices(true).preset).toBe("classic");
});

test.each([
  ["usual", "computer", null],
  ["usual", "shared", null],
  ["usual", "friend", 259_200],
  ["usual", { challenge: "Ada" }, 259_200],
  ["usual", "stranger", 60],
  ["usual", "hall", 60],
  ["30", "friend", 30],
  ["86400", "hall", 86_400],
  ["300", "computer", 300],
  ["none", "friend", null],
])("the clock %s against %j is %s", (time, against, turnSeconds) => {
  const { attributes } = accepted(newGameFor(form("classic", { time }), against));
  expect(JSON.parse(attributes.rules).turnSeconds).toBe(turnSeconds);
});

test.each([
  [form("classic", { time: "none" }), "stranger", "needs a clock"],
  [form("classic", { time: "none" }), "hall", "needs a clock"],
  [form("classic", { time: "none", rated: true }), "computer", "needs a clock"],
  [form("classic", { rated: true }), "shared", "cannot be rated"],
  [form("practice"), "hall", "This mode is for one"],
])("choices that make no game are refused, and none is dropped (%#)", (choices, against, words) => {
  expect(newGameFor(choices, against).detail).toContain(words);
});

test("each mode keeps its own changes while another is looked at", () => {
  const duel = { ...inMode(form("classic", { rows: "12", hints: true }), "duel"), cols: "7" };
  expect(duel).toMatchObject({ rows: "5", hints: false });
  const classic = inMode(duel, "classic");
  expect(classic).toMatchObject({ preset: "classic", rows: "12", cols: "10", hints: true });
  expect(inMode({ ...classic, rows: "10" }, "classic").rows).toBe("10");
  expect(inMode(classic, "duel").cols).toBe("7");
});

test.each([
  ["", "C3", "C3"],
  ["c3, d3", "C3", "d3"],
  ["c3 C3", "C3", ""],
  ["sea", "A1", "sea A1"],
])("with the islands %j, a tap on %s leaves %j", (land, cell, after) => {
  expect(toggleLand(land, cell)).toBe(after);
});

test("the board stays while the fleet does not fit, with the islands that are on it", () => {
  expect(boardOf(form("duel", { ships: "40", land: "A1 Z9" }), PRESETS.duel).land).toEqual(["A1"]);
  expect(boardOf(form("duel", { rows: "" }), PRESETS.duel)).toBeUndefined();
});

test("the choices and the shared seats of the frozen sample still hold", async () => {
  vi.stubGlobal("localStorage", stored);
  expect(lastChoices()).toMatchObject({ preset: "duel", time: "86400", land: "C3" });
  expect(inMode(lastChoices(), "classic").rows).toBe("12");
  vi.stubGlobal("location", { origin: "https://ships.example" });
  const { sharedTokens } = await import("../../src/web/site/games/shared-device.ts");
  expect(sharedTokens("abc")).toEqual(["first", "second"]);
});
