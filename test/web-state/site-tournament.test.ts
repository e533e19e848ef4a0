import { expect, test } from "vitest";
import { hasGamesToCome, noticeFor } from "../../src/web/site/tournament/notice.ts";

const row = (player, place, more) => ({ name: player, player, place, played: 1, withdrawn: false, ...more });
const running = {
  status: "running",
  games: 2,
  played: 1,
  total: 2,
  removed: [],
  standings: [row("Ada", 1), row("Bob", 2)],
};
const finished = { ...running, status: "finished", played: 2 };
const bobAway = { ...running, standings: [row("Ada", 1), row("Bob", 2, { withdrawn: true })] };

test.each([
  [running, "Bob", ""],
  [bobAway, "Ada", ""],
  [bobAway, "Bob", "You are withdrawn, and get no new games until you come back."],
  [{ ...bobAway, removed: ["bob"] }, "Bob", "The organizer removed you from this tournament."],
  [{ ...running, status: "open", removed: ["cy"] }, "Cy", "The organizer removed you from this tournament."],
  [finished, undefined, "This tournament is over. Ada came first."],
  [finished, "Bob", "This tournament is over. Ada came first. Your place is 2 of 2."],
  [{ ...finished, played: 1 }, undefined, "This tournament was stopped early. Ada came first."],
  [{ ...finished, played: 0 }, "Bob", "This tournament was stopped before any game was finished."],
  [
    { ...finished, standings: [row("Ada", 1), row("Bob", 1)] },
    undefined,
    "This tournament is over. Ada and Bob shared first place.",
  ],
])("notice %#", (tournament, handle, notice) => {
  expect(noticeFor(tournament, handle)).toBe(notice);
});

test.each([
  ["with a game left", running, true],
  ["withdrawn", bobAway, false],
  ["with all of theirs played", { ...running, standings: [row("Ada", 1), row("Bob", 2, { played: 2 })] }, false],
  ["after the end", finished, false],
])("an entrant %s is promised a next game or not", (_, tournament, isPromised) => {
  expect(hasGamesToCome(tournament, "Bob")).toBe(isPromised);
});
