import { expect, test } from "vitest";
import {
  describeNews,
  describeTurn,
  isAwaited,
  isListed,
  mostUrgentFirst,
  seatsToFollow,
} from "../../src/web/site/games/game-list.ts";
import { screenOf } from "../../src/web/site/games/screen.ts";
import { tidyAuthorization } from "../../src/web/site/reference/authorization.ts";
import { timeAgo } from "../../src/web/site/ui/words.ts";
import { FLEET } from "../support/examples.ts";
import { table } from "../support/table.ts";

const newGame = { attributes: { preset: "duel" }, asPlayer: {} };

test.each([
  ["", undefined, { kind: "menu", rival: "" }],
  ["#challenge=bob", undefined, { kind: "menu", rival: "bob" }],
  ["", newGame, { kind: "new game", newGame }],
  ["#battleship=abc", undefined, { kind: "game", link: { id: "abc" } }],
  ["#battleship=abc", newGame, { kind: "game", link: { id: "abc" } }],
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
  ["their offer of a rematch", offerReceived, "Offers a rematch", "offers a rematch", true],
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

test.each([
  [59_000, "just now"],
  [-5000, "just now"],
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
