import { expect, test } from "vitest";
import {
  describeMode,
  describeNews,
  describeTurn,
  holderOf,
  isAwaited,
  isListed,
  isSlowMove,
  mostUrgentFirst,
  seatsToFollow,
} from "../../src/web/site/games/game-list.ts";
import { screenOf } from "../../src/web/site/games/screen.ts";
import { tidyAuthorization } from "../../src/web/site/reference/authorization.ts";
import { timeAgo } from "../../src/web/site/words/format.ts";
import { FLEET } from "../support/examples.ts";
import { table } from "../support/table.ts";

const newGame = { attributes: { preset: "duel" }, extras: {} };

test.each([
  ["", undefined, { kind: "menu", rival: "" }],
  ["#challenge=bob", undefined, { kind: "menu", rival: "bob" }],
  ["", newGame, { kind: "new game", newGame }],
  ["#battleship=abc", undefined, { kind: "game", link: { id: "abc" } }],
  ["#battleship=abc", newGame, { kind: "game", link: { id: "abc" } }],
  ["#battleship=abc&token=t", undefined, { kind: "game", link: { id: "abc" }, token: "t" }],
])("the home page at %j, starting %j", (hash, starting, screen) => {
  expect(screenOf(hash, starting)).toEqual(screen);
});

const DAY = 86_400_000;
const NOW = 10 * DAY;

test.each([
  ["an unfinished game", {}, undefined, true],
  ["a game that was only watched", { token: undefined }, undefined, false],
  ["a puzzle", { puzzle: "daily/classic/2026-01-01" }, undefined, false],
  ["a game that has just ended, for a rematch", { over: true, at: NOW - 1000 }, undefined, true],
  ["a game that ended two days ago", { over: true, at: NOW - 2 * DAY }, undefined, false],
  ["a player's game, before their list has loaded", { owner: "Ada" }, undefined, false],
  ["a player's game in their list", { owner: "Ada" }, [{ game: { id: "a" } }], false],
  ["a player's game that has left their list", { owner: "Ada" }, [], true],
  ["a player's game whose end they saw", { owner: "Ada", over: true, at: NOW }, [], false],
])("the menu asks about %s: %j, %j, %s", (_, fields, listed, isFollowed) => {
  const seat = { url: "", id: "a", token: "t", ...fields };
  expect(seatsToFollow([seat], listed, NOW)).toEqual(isFollowed ? [seat] : []);
});

/** Seat 0's view of a game between two people, after these commands. */
function view(fleets, ...commands) {
  const game = table({ opponent: "human" }, fleets);
  for (const [seat, command] of commands) expect(game.run(seat, command).ok).toBe(true);
  return game.view(0);
}

const ownTurn = view([FLEET, FLEET]);
const theirTurn = view([FLEET, FLEET], [0, { type: "fire", cells: ["J10"] }]);
const won = view([FLEET, FLEET], [1, { type: "concede" }]);
const lost = view([FLEET, FLEET], [0, { type: "concede" }]);
const offerMade = { ...view(["later"]), previous: "earlier" };
const offerReceived = { ...offerMade, you: 1 };
const declined = { ...view([FLEET], [0, { type: "cancel" }]), challenge: "Bob" };

test.each([
  ["your turn", ownTurn, "Your turn", "", true],
  ["their turn", theirTurn, "Their turn", "", false],
  ["an invite with no fleet placed", view(["later"]), "Place your fleet", "", true],
  ["your own offer of a rematch", offerMade, "Waiting", "", false],
  ["their offer of a rematch", offerReceived, "Offers a rematch", "Offers a rematch", true],
  ["a win", won, "See the result", "You won. P1 conceded.", false],
  ["a loss", lost, "See the result", "You lost. You conceded.", false],
  ["a declined challenge", declined, "See the result", "The challenge was declined or withdrawn.", false],
])("a row for %s", (_, game, turn, news, awaited) => {
  expect([describeTurn(game), describeNews(game), isAwaited(game)]).toEqual([turn, news, awaited]);
});

test.each([
  ["a game that is going", {}, ownTurn, true],
  ["an end that was not seen", {}, won, true],
  ["an end that was seen", { over: true }, won, false],
  ["an offer that was withdrawn unanswered", {}, { ...offerReceived, status: "finished" }, false],
])("%s is listed: %j", (_, seat, game, listed) => {
  expect(isListed(seat, game)).toBe(listed);
});

test("games in which a person waits come first, and then results", () => {
  const order = mostUrgentFirst([theirTurn, won, ownTurn].map((game) => ({ game })));
  expect(order.map(({ game }) => game)).toEqual([ownTurn, won, theirTurn]);
});

test("of two games in which it is your turn, the one that runs out first comes first", () => {
  const games = [null, "2026-03-03T00:00Z", "2026-03-02T00:00Z"].map((deadline) => ({
    game: { ...ownTurn, deadline },
  }));
  expect(mostUrgentFirst(games)).toEqual(games.toReversed());
});

const withRules = (game, rules) => ({ ...game, rules: { ...game.rules, ...rules } });

test.each([
  [withRules(theirTurn, { rows: 12 }), "Own rules"],
  [withRules(theirTurn, { turnSeconds: 86_400 }), "Classic, 1 day a move"],
  [
    { ...withRules(ownTurn, { turnSeconds: 86_400 }), now: "2026-03-01T00:00Z", deadline: "2026-03-01T05:30Z" },
    "Classic, time runs out in 5 hours",
  ],
])("a row names its rules and its clock (%#)", (game, words) => {
  expect(describeMode(game).slice(0, -1).join(", ")).toBe(words);
});

test.each([
  ["a move with no clock", ownTurn, theirTurn, true],
  ["a move with a short clock", ownTurn, withRules(theirTurn, { turnSeconds: 60 }), false],
  ["a hit that keeps the turn", ownTurn, ownTurn, false],
  ["the end", ownTurn, won, false],
  ["a game that was opened off turn", theirTurn, theirTurn, false],
  ["a rematch", ownTurn, { ...theirTurn, id: "next" }, false],
])("going on to the next game, after %s", (_, before, after, goesOn) => {
  expect(isSlowMove(before, after)).toBe(goesOn);
});

test.each([
  ["nobody has placed", { ...view(["later", "later"]), you: null }, 0],
  ["the second is placing", { ...view(["later", "later"]), you: 1 }, 1],
  ["the first has placed", view([FLEET, "later"]), 1],
  ["the first is to fire", ownTurn, 0],
  ["the first has fired", theirTurn, 1],
  ["it is over", won, undefined],
])("who holds a shared device when %s", (_, game, seat) => {
  expect(holderOf(game)).toBe(seat);
});

test.each([
  [59_000, "now"],
  [-5000, "now"],
  [200_000, "3 minutes ago"],
  [3_600_000, "1 hour ago"],
  [3 * DAY, "3 days ago"],
])("%i ms is %s", (age, words) => {
  expect(timeAgo(NOW - age, NOW)).toBe(words);
});

test.each([
  "bsp_a-b.1f",
  ' "bsp_a-b.1f" ',
  "'bsp_a-b.1f'",
  "Bearer bsp_a-b.1f",
  '"token": "bsp_a-b.1f",',
  "“bsp_a-b.1f”",
])("the reference reads a token pasted as %s", (pasted) => {
  expect(tidyAuthorization(`Bearer ${pasted}`)).toBe("Bearer bsp_a-b.1f");
});
