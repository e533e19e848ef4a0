// What an element shows, as a table of its attributes, the address, the stored seats and the server's answer.
import { expect, test } from "vitest";
import { requestOf } from "../../src/web/element/attributes.ts";
import { bookmarkFor, chooseGame, chooseWelcome, gameLeft } from "../../src/web/element/choice.ts";
import { misnamedAttribute } from "../../src/web/parts/diagnose.ts";
import { checkMatch } from "../../src/web/parts/meeting/check-match.ts";

const at = (more = {}) => ({ attributes: {}, home: "/blog#0", seats: [], ...more });

/** A seat as it is stored once the element of this situation has shown it. */
function shown(id, situation = at(), more = {}) {
  const seat = { url: "u", id, token: "t", ...more };
  return { ...seat, ...bookmarkFor(seat, situation) };
}

const remembered = (id) => ({ open: { id }, isRemembered: true });
const NEW = { begin: "game" };
const PINNED = { attributes: { game: "p" } };
const PUZZLE = { attributes: { puzzle: "" } };
const solved = { id: "z", token: "t", puzzle: "daily/classic/2026-12-25", over: true };

test.each([
  ["a first visit", {}, NEW],
  ["the match attribute", { attributes: { match: "" } }, { begin: "match" }],
  ["a reload", { seats: [shown("a")] }, remembered("a")],
  ["the newer of two games", { seats: [shown("b"), shown("a")] }, remembered("b")],
  ["other attributes", { attributes: { level: "hard" }, seats: [shown("a")] }, NEW],
  ["another element", { home: "/blog#1", seats: [shown("a")] }, NEW],
  ["another post", { home: "/blog?post=2#0", seats: [shown("a")] }, NEW],
  ["a campaign's link", { home: "/blog?utm_source=x&utm_medium=y#0", seats: [shown("a")] }, remembered("a")],
  [
    "a social site's link",
    { home: "/blog?p=2&fbclid=x#0", seats: [shown("a", at({ home: "/blog?p=2#0" }))] },
    remembered("a"),
  ],
  ["a game begun from such a link", { seats: [shown("a", at({ home: "/blog?gclid=x#0" }))] }, remembered("a")],
  ["an id like a campaign's", { home: "/blog#utm_a", seats: [shown("a", at({ home: "/blog#utm_b" }))] }, NEW],
  ["a link, over a stored game", { link: { id: "l", shot: 12 }, seats: [shown("a")] }, { open: { id: "l", shot: 12 } }],
  [
    "an invite, over the game attribute",
    { ...PINNED, link: { id: "l", invite: "i" } },
    { open: { id: "l", invite: "i" } },
  ],
  ["the game attribute, after New game there", { ...PINNED, seats: [shown("a", at(PINNED))] }, { open: { id: "p" } }],
  ["the game attribute, after its rematch", { ...PINNED, seats: [{ id: "r", rematchOf: "p" }] }, remembered("r")],
  ["a puzzle", { ...PUZZLE, seats: [shown("a")] }, { begin: "puzzle" }],
  [
    "a game whose token is lent",
    { attributes: { game: "g", token: " t " }, link: { id: "x" } },
    { open: { id: "g", token: "t" } },
  ],
  ["a rated game, where a friendly one was shown", { attributes: { rated: "" }, seats: [shown("a")] }, NEW],
  ["React 18's rated={false}", { attributes: { rated: "false" }, seats: [shown("a")] }, remembered("a")],
  ["no puzzle, where one was played", { seats: [shown("z", at(PUZZLE), solved)] }, NEW],
])("%s", (_, situation, choice) => {
  expect(chooseGame(at(situation))).toEqual(choice);
});

test.each([
  ["with the game attribute", at({ home: "/blog#1", attributes: { game: "a" } })],
  ["by a link on another page", at({ home: "/news#0", link: { id: "a" } })],
])("an element that shows a host's game %s leaves it with the host's element", (_, watcher) => {
  const seat = shown("a", watcher, shown("a"));
  expect(chooseGame(at({ seats: [seat] }))).toEqual(remembered("a"));
  expect(gameLeft("other", { ...watcher, seats: [seat] })).toBeUndefined();
});

test("the way back is to a running game of this element's own", () => {
  const seats = [
    shown("now"),
    shown("done", at(), { over: true }),
    shown("theirs", at({ home: "/#0" })),
    shown("left"),
  ];
  expect(gameLeft("now", at({ seats })).id).toBe("left");
});

test.each([
  [{ invite: "i" }, {}, "waiting", "offer"],
  [{ invite: "i" }, { token: "t" }, "waiting", "show"],
  [{ invite: "i" }, {}, "placing", "taken"],
  [{ invite: "i" }, {}, "playing", "taken"],
  [{ invite: "i" }, {}, "finished", "show"],
  [{}, {}, "waiting", "show"],
])("a link with %j, a seat with %j and a game that is %s: %s", (link, seat, status, welcome) => {
  expect(chooseWelcome(link, seat, { status })).toBe(welcome);
});

test.each([
  [["game-id"], { key: "attribute.misnamed", slots: { name: "game-id", meant: "game" } }],
  [["gameid"], { slots: { meant: "game" } }],
  [["id", "data-preset"], { code: "invalid_attribute", slots: { name: "data-preset", meant: "preset" } }],
  [["record"], { key: "attribute.record" }],
])("the attributes %j are a mistake", (names, phrase) => {
  expect(misnamedAttribute(names)).toMatchObject(phrase);
});

test("a page's own attributes are no mistake", () => {
  expect(misnamedAttribute(["data-name", "data-v-1a", "preset", "data-preset", "_ngcontent"])).toBeUndefined();
});

test.each([
  [{ preset: "ten-turns" }, /is a solo game/],
  [{ preset: "chess" }, /must be one of classic/],
  [{ pool: "x".repeat(41) }, /1 to 40 characters/],
  [{ rules: { hints: true } }, /against a human/],
  [{ rules: { turnSeconds: null } }, /cannot be null/],
])("a quick match of %j is refused before any click", (request, message) => {
  expect(() => checkMatch(request)).toThrow(
    expect.objectContaining({ slots: { message: expect.stringMatching(message) } }),
  );
});

test("attributes are read as people write them", () => {
  expect(() => checkMatch({ preset: "Sea Battle", pool: " my blog ", rules: { rows: 12 } })).not.toThrow();
  expect(requestOf({ preset: " duel ", first: "random", rules: '{"rows": 6}' })).toEqual({
    preset: "duel",
    first: "random",
    rules: { rows: 6 },
    fleet: "later",
  });
  expect(() => requestOf({ rules: "[object Object]" })).toThrow("attribute.json");
});
