import { expect, test } from "vitest";
import { estimate, suggestPlan } from "../../src/competition/tournaments/plan.ts";
import { PRESETS } from "../../src/domain/rules/presets.ts";
import { speak } from "../../src/web/language/speak.ts";
import { TOURNAMENT_STRINGS } from "../../src/web/site/tournament/english.ts";
import { noticeFor } from "../../src/web/site/tournament/notice.ts";
import { by, end, handles, open, running, view } from "../competition/play-tournament.ts";

const say = speak({ english: TOURNAMENT_STRINGS });
const after = (tournament, ...winners) => winners.reduce((next, winner) => end(next, next.live[0], winner), tournament);

const waiting = open(["Ada", "Bob"]);
const three = running(["Ada", "Bob", "Cy"], { games: 1 });
const two = running(["Ada", "Bob"]);
// p0, p1 and p2 have byes. p3 plays p4 for the place against p0, and p1 plays p2 at once.
const five = running(handles(5), { format: "knockout", games: 1 });

test.each([
  [waiting, "Ada", "You are in. Keep this page open: your games appear here once the organizer starts."],
  [three, "Ada", "You play Bob."],
  [three, "Cy", "Your next game appears here as soon as an opponent is free."],
  [after(three, 0, 0), "Ada", "You have played all your games. You can watch the others below."],
  [by(three, "Cy", "leave"), "Cy", "You are withdrawn, and get no new games until you come back."],
  [by(waiting, "org", "leave", "Bob"), "Bob", "The organizer removed you from this tournament."],
  [five, "p0", "You have a bye. Next you play the winner of p3 against p4."],
  [five, "p2", "You have a bye. You play p1."],
  [five, "p4", "You play p3."],
  [after(five, 0), "p4", "You are out. You can watch the other games below."],
  [end(five, five.live[1], 0), "p1", "You are through. Your next opponent is not known yet."],
  [after(five, 0, 1), "p2", "You are through. Next you play the winner of p0 against p3."],
  [after(five, 0, 1, 0, 1), "p1", "This tournament is over. p2 came first. Your place is 3 of 5."],
  [by(after(five, 0), "org", "stop"), "p0", "This tournament was stopped early. It has no winner."],
  [after(two, 0, 1), "org", "This tournament is over. Ada and Bob shared first place."],
  [by(after(two, 0), "org", "stop"), "org", "This tournament was stopped early. Ada came first."],
  [by(two, "org", "stop"), "Bob", "This tournament ended before any game was won, so it has no winner."],
])("what an entrant or the organizer is told, %#", (tournament, handle, notice) => {
  expect(noticeFor(view(tournament), { handle, hasInvite: true }, say)).toBe(notice);
});

test.each([
  [waiting, true, /^$/],
  [waiting, false, /^This link only lets you watch/],
  [two, true, /^This tournament has started, so nobody else can enter/],
  [two, false, /^$/],
  [running(["Ada", "Bob"], { lateEntry: true }), true, /^$/],
  [open(handles(64), { games: 1 }), true, /^This tournament is full/],
  [by(waiting, "org", "stop"), true, /no winner\. Nobody can enter it any more\.$/],
])("why a visitor cannot enter, %#", (tournament, hasInvite, notice) => {
  expect(noticeFor(view(tournament), { handle: undefined, hasInvite }, say)).toMatch(notice);
});

test("24 people in one lesson get a knockout, and a few get a round robin", () => {
  const { rules } = PRESETS.classic;
  expect(estimate({ format: "round-robin", games: 2 }, 24, rules)).toEqual({ fewest: 46, most: 46, minutes: 276 });
  expect(estimate({ format: "knockout", games: 3 }, 24, rules)).toMatchObject({ fewest: 2, most: 15 });
  expect([suggestPlan(24, 45, rules), suggestPlan(4, 45, rules), suggestPlan(24, 10, rules)]).toEqual([
    { format: "knockout", games: 1 },
    { format: "round-robin", games: 2 },
    undefined,
  ]);
});
