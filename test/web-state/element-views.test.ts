// The views are functions of a session, so what they say of each kind of game is tested without a browser.

import { expect, test, vi } from "vitest";
import { untriedCells } from "../../src/domain/board/grid.ts";
import { eventOf } from "../../src/domain/game/facts.ts";
import { PRESETS } from "../../src/domain/rules/presets.ts";
import { loadParts } from "../../src/web/element/parts.ts";
import { sayIn } from "../../src/web/element/say.ts";
import { Session } from "../../src/web/element/session.ts";
import { STRINGS } from "../../src/web/element/strings.ts";
import { analyse } from "../../src/web/parts/ending/analysis.ts";
import { describeOffer } from "../../src/web/parts/ending/rematch.ts";
import { rewind } from "../../src/web/parts/ending/replay.ts";
import { logView } from "../../src/web/parts/log.ts";
import { cuesFor } from "../../src/web/parts/sound.ts";
import { describeTimeLeft } from "../../src/web/parts/variants/variants.ts";
import { gameView } from "../../src/web/views/game.ts";
import { table } from "../support/table.ts";

await loadParts("variants", "errors", "placing", "meeting", "notepad", "log", "ships", "ending");
const english = sayIn();

function recordOf(game, viewer = 0) {
  const events = game.log.flatMap(({ facts }) => facts).map((fact, index) => eventOf(fact, index + 1, ""));
  return { game: game.view(viewer), events };
}

const sessionOf = (record) => new Session(record, { changed() {}, emit() {} }, AbortSignal.abort());
const nodesOf = (node) => (node?.tag ? [node, ...node.children.flatMap(nodesOf)] : []);
const textOf = (node) => (node?.tag ? node.children.map(textOf).join("") : node || "");
const find = (view, role) => nodesOf(view).filter(({ props }) => props.role === role);
const viewOf = (game, viewer) =>
  gameView(sessionOf(recordOf(game, viewer)), { say: english.about(game.view(viewer).rules) });
const statusOf = (view) => find(view, "status")[0].children.map((part) => textOf(part).trim());
const labelsOf = (view) => find(view, "gridcell").map(({ props }) => props["aria-label"]);

/** Two people with one ship each, at A1 B1, who take these moves in turn. */
function small(rules, ...moves) {
  const fleets = [{ Boat: "A1" }, { Boat: "A1" }];
  const ships = [{ name: "Boat", size: 2 }];
  const game = table({ opponent: "human", rules: { rows: 4, cols: 4, ships, ...rules } }, fleets);
  for (const move of moves) game.fire(game.game.turn, ...move.split(" "));
  return game;
}

function playedOut(preset) {
  const game = table({ preset, opponent: PRESETS[preset].opponent === "none" ? "none" : "human" }, [
    "random",
    "random",
  ]);
  for (let { turn } = game.game; turn !== null; turn = game.game.turn) {
    const { seats, shotsDue } = game.view(turn);
    game.fire(turn, ...untriedCells(seats[1 - turn].board.grid).slice(0, shotsDue));
  }
  return game;
}

const TOTALS = { turn: "salvo", salvoSize: 2, report: "salvo", nameOnHit: true };

test.each([
  [{ turn: "salvo", salvoSize: 3 }, [], "Your turn: pick 3 cells", "Sink every enemy ship. Fire salvos of 3."],
  [{ sinkings: "unnamed" }, ["A1", "D4", "B1"], "You win!", "P1's whole fleet is sunk."],
  [{ lastRound: true, sinkings: "unnamed" }, ["A1", "A1", "B1"], "P1 is aiming…", "P1: A1, hit. You: B1, sank a ship."],
  [{ lastRound: true }, ["A1", "A1", "B1", "B1"], "It is a draw", "Both fleets are sunk."],
  [{ shotLimit: 1 }, ["A1", "D4"], "It is a draw", "The shots ran out, and both sides sank as many ships."],
  [TOTALS, ["A1 C3", "C3 D4"], "Your turn: pick 2 cells", "You: 1 hit, on Boat. P1: no hits."],
])("under %j after %j the status is: %s", (rules, moves, headline, detail) => {
  expect(statusOf(viewOf(small(rules, ...moves), 0))).toEqual([headline, detail]);
});

test("a last round is flagged, and a seat sees its own shots left", () => {
  const view = viewOf(small({ lastRound: true, shotLimit: 5 }, "A1", "A1", "B1"), 1);
  expect(textOf(nodesOf(view).find(({ tag }) => tag === "div.chips"))).toBe("Last round4 shots left");
});

test("cells tell of land, heads and salvos", () => {
  expect(labelsOf(viewOf(small({ ...TOTALS, land: ["D1"] }, "A1 C3", "C3 D4"), 0))).toEqual(
    expect.arrayContaining(["D1, land", "A1, unknown, salvo 1", "C3, unknown, salvo 1", "D4, miss, salvo 1"]),
  );
  const planes = labelsOf(viewOf(table({ preset: "planes", opponent: "human" }, ["random", "random"]), 0));
  expect(planes.filter((label) => label.endsWith("head"))).toHaveLength(3);
});

const logOf = (game, viewer = 0) =>
  nodesOf(nodesOf(viewOf(game, viewer)).find(({ tag }) => tag === "details.log"))
    .filter(({ tag }) => tag === "li")
    .map(({ children }) => children.map(textOf).join(" "));

test.each([
  [{ turn: "streak" }, ["A1", "C3", "D4", "D1"], ["2 You: D1, miss.", "1 P1: D4, miss.", "1 You: A1, hit; C3, miss."]],
  [TOTALS, ["A1 C3", "C3 D4"], ["1 P1: C3 D4: no hits.", "1 You: A1 C3: 1 hit, on Boat."]],
  [{ sinkings: "silent" }, ["A1"], ["1 You: A1, hit."]],
])("under %j the log of %j has each turn as it was told, newest first", (rules, moves, lines) => {
  expect(logOf(small(rules, ...moves))).toEqual(lines);
});

test("one seat's moves in a row are a line each, in a solo game and where salvos are told as totals", () => {
  const solo = table({ preset: "practice" }, ["random", "random"]);
  for (const at of ["A1", "B1"]) solo.fire(0, at);
  expect(logOf(solo)).toHaveLength(2);
  // Once the other seat is out of shots, salvos come in a row.
  const { game, events } = recordOf(small(TOTALS, "A1 C3"));
  const lines = nodesOf(logView({ game, events: [...events, ...events] }, english)).filter(({ tag }) => tag === "li");
  expect(lines).toHaveLength(2);
});

test("a plane's head looks like one once it is hit, and the roster loses a plane", () => {
  const game = table({ preset: "planes", opponent: "human" }, ["random", "random"]);
  const [head] = labelsOf(viewOf(game, 1))
    .find((label) => label.endsWith("head"))
    .split(",");
  game.fire(0, head);
  const view = viewOf(game, 0);
  const { props } = find(view, "gridcell").find((cell) => cell.props["aria-label"].startsWith(`${head},`));
  expect([props["aria-label"], props.class]).toEqual([`${head}, hit, head`, "hit last headed"]);
  const [roster] = nodesOf(view).filter(({ tag }) => tag === "ul.roster");
  expect(roster.children.map((entry) => entry.props.class === "sunk")).toEqual([true, false, false]);
  expect(`${textOf(view)} ${labelsOf(view)}`).not.toMatch(/ship|sunk|sank|fleet|afloat|waters/i);
});

test("rules that are too long for the status stand open under the board", () => {
  const view = viewOf(table({ preset: "paper-salvo", opponent: "human" }, ["random", "random"]), 0);
  const rules = nodesOf(view).find(({ tag }) => tag === "details.note");
  expect([statusOf(view)[1], rules.props.open]).toEqual(["The rules are under the board.", true]);
  expect(textOf(rules)).toContain("diagonally");
});

test("a clock of days reads as one", () => {
  expect(statusOf(viewOf(small({ turnSeconds: 86_400 }), 0))[1]).toContain("Each move has 1 day.");
  const times = [9, 7199, 86_399, 604_799].map((seconds) => describeTimeLeft(seconds, english));
  expect(times).toEqual(["0:09 left", "119:59 left", "23 h left", "6 days left"]);
});

test.each([
  [{}, ["C3"], 0, ["miss"]],
  [{}, ["A1"], 1, ["hit", "turn"]],
  [{}, ["A1", "C3", "B1"], 1, ["sunk", "miss"]],
  [TOTALS, ["A1 C3"], 0, ["hit"]],
])("under %j after %j seat %i hears %j", (rules, moves, viewer, cues) => {
  const { game, events } = recordOf(small(rules, ...moves), viewer);
  expect(cuesFor(events, game)).toEqual(cues);
});

test.each(["duel", "ten-turns"])(
  "nobody's aim is praised in %s, where one cell is as good as another",
  async (preset) => {
    const [[verdict]] = (await analyse(recordOf(playedOut(preset)))).verdicts;
    expect(["review.noChoice", "review.short"]).toContain(verdict.key);
  },
);

test("a replay shows the truth of hidden results at each step", () => {
  const record = recordOf(small(TOTALS, "A1 C3", "C3 D4", "B1 D1"));
  const { shots } = sessionOf(record);
  expect(rewind(record.game, shots.slice(0, 1)).truth).toEqual({ seat: 0, at: "A1", result: "hit", ship: "Boat" });
  expect(rewind(record.game, shots.slice(0, 2)).game.seats[1].board.grid).toEqual(["X~~~", "~~~~", "~~-~", "~~~~"]);
});

test.each(Object.keys(PRESETS))("the last step of a replay of %s is the finished game", (preset) => {
  const record = recordOf(playedOut(preset));
  expect(rewind(record.game, sessionOf(record).shots).game.seats).toEqual(record.game.seats);
});

test("a review does not judge a seat that cheated", async () => {
  const game = table({ preset: "practice" }, ["random", "random"]);
  game.run(0, { type: "cheat" });
  for (const at of game.view(0).seats[1].board.ships.flatMap(({ cells }) => cells)) game.fire(0, at);
  expect((await analyse(recordOf(game))).verdicts).toEqual([[{ key: "review.cheated" }], []]);
});

const seats = [{ name: "Ann" }, { name: "Bo" }];
const offer = (status, reason) => ({ id: "next", status, reason, seats: [seats[0], null] });

test.each([
  [0, offer("waiting"), {}, "You have offered Bo a rematch."],
  [1, offer("waiting"), {}, "Ann offers a rematch."],
  [0, offer("finished", "unmatched"), {}, "The offer of a rematch has lapsed."],
  [0, offer("finished", "cancelled"), {}, "Bo declined the rematch."],
  [0, offer("finished", "cancelled"), { calledOff: true }, "You withdrew the rematch."],
  [0, offer("finished", "cancelled"), { calledOff: "next" }, "You withdrew the rematch."],
  [0, offer("finished", "cancelled"), { calledOff: "an earlier offer" }, "Bo declined the rematch."],
  [1, offer("finished", "cancelled"), {}, "Ann withdrew the rematch."],
  [null, offer("finished", "cancelled"), {}, "The rematch was called off."],
  [0, { status: "playing", seats }, {}, ""],
])("seat %s is told of the rematch %j, having stored %j: %s", (you, next, saved, words) => {
  expect(describeOffer({ game: { you, seats }, next, saved }, english)).toBe(words);
});

test.each([
  [{ level: "expert", previous: "p" }, true],
  [{ level: "expert", previous: null }, false],
  [{ level: "expert", previous: "p", rated: true }, false],
  [{ level: "hard", previous: "p" }, false],
])("with %j the page says that the expert remembers: %s", (settings, remembers) => {
  const record = recordOf(small({}));
  const [, detail] = statusOf(
    gameView(sessionOf({ ...record, game: { ...record.game, ...settings } }), { say: english }),
  );
  expect(detail.includes("The expert remembers your earlier fleets.")).toBe(remembers);
});

test.each(["duel", "ten-turns", "planes", "paper-salvo"])(
  "every word of a game of %s comes from `strings`",
  async (preset) => {
    // A `{message}` is in the words of the server or the client, which the element cannot translate. Lists
    // come from `Intl`, which is asked for Russian here so that it adds no Latin letters.
    const blanked = Object.entries(STRINGS).map(([key, text]) => [
      key,
      `§${(text.other ?? text).match(/{(?!message)\w+}/g) ?? ""}`,
    ]);
    const frame = { say: sayIn(Object.fromEntries(blanked), "ru") };
    const placing = table({ preset, opponent: "computer", rules: { repeats: "refuse", partialFleet: false } }, [
      "later",
      "random",
    ]);
    const finished = sessionOf(recordOf(playedOut(preset)));
    await vi.waitFor(
      () => expect(nodesOf(gameView(finished, frame)).map(({ tag }) => tag)).toContain("div.review"),
      30_000,
    );
    const views = [finished, sessionOf(recordOf(placing))].map((session) => gameView(session, frame));
    finished.step = 1;
    const words = [...views, gameView(finished, frame)]
      .flatMap(nodesOf)
      .flatMap(({ props, children }) => [props["aria-label"], props.title, ...children])
      .filter((text) => typeof text === "string");
    expect(words.join(" ").match(/[a-z]{2,}/gi)).toBeNull();
  },
);

test("the names of every preset and its ships can be translated", () => {
  const keys = Object.values(PRESETS).flatMap(({ name, rules }) => [
    `mode.${name[0].toUpperCase()}${name.slice(1).replace("-", " ")}`,
    ...rules.ships.map((ship) => `ship.${ship.name.replace(/ \d+$/, "")}`),
  ]);
  expect(keys.filter((key) => !(key in STRINGS))).toEqual([]);
});
