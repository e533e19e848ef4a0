// players-2.json is frozen: a puzzle of format 1, a tournament of format 2 with a draw and a deleted entrant, and
// players and a ladder with all that release 0.3 added to theirs. Its webhook has ended, so nothing is sent. Never regenerate it.
import { expect, test } from "vitest";
import { closeServerFor, playerOf, readPuzzle, sinkAll, soon, tournamentOf } from "../api/accounts.ts";
import { ok, seatOf } from "../api/harness.ts";
import { Puzzle } from "../api/worker.ts";
import frozen from "./players-2.json";
import { restore } from "./restore.ts";

test("a puzzle, its attempts, a tournament of format 2 and a ladder open whole and play on", async () => {
  closeServerFor(Puzzle);
  const sample = await restore(frozen);
  const [ada, bob] = Object.entries(sample.keys).map((entry) => playerOf(...entry));

  const [won, going] = [await ada.create(sample.puzzle), await bob.create(sample.puzzle)];
  expect({ Ada: won.token, Bob: going.token }).toEqual(sample.attempts);
  expect((await sinkAll(going)).seats[1].board.ships).toEqual(won.game.seats[1].board.ships);
  await soon(() => readPuzzle(sample.puzzle), {
    played: 4,
    solved: 3,
    leaders: [{ handle: "Ada" }, { handle: "Bob" }],
  });

  const { attempts } = await ada.read(`/me/puzzles/${sample.puzzle.puzzle}/${sample.puzzle.preset}`);
  expect(attempts).toEqual([{ day: sample.puzzle.day, game: won.game.id, shots: 20 }]);

  const { runner, games } = await bob.read("/me/games");
  expect(runner).toBe("frozen");
  await ok(seatOf(games[0]).post("/concede"));
  await soon(tournamentOf(sample.tournament).view, {
    status: "finished",
    standings: [
      { place: 1, name: "Ada", wins: 3, draws: 1, forfeits: 2 },
      { place: 2, name: "Bob", wins: 2, draws: 1, forfeits: 2 },
      { place: 3, name: "Deleted player" },
    ],
  });
});
