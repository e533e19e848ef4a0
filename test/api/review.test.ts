import { expect, test } from "vitest";
import { times } from "../support/examples.ts";
import { fireAt } from "./accounts.ts";
import { ADMIN, codeOf, create, inRoom, ok, restart, send, sql } from "./harness.ts";

const reviewsKept = (seat) => sql(seat, "SELECT id FROM log WHERE entry ->> 'review' IS NOT NULL");

async function finishedGame(shots) {
  const seat = await create({ level: "easy", seed: "review" });
  await fireAt(
    seat,
    times(shots, (shot) => [Math.floor(shot / 10), shot % 10]),
  );
  await ok(seat.post("/concede"));
  return seat;
}

test("a review lets other requests in while it is worked out, and is shared, and kept once", async () => {
  const seat = await finishedGame(20);
  const order = [];
  const reviews = await inRoom(seat, (_, room) => {
    const asked = times(3, () => room.review(seat.token).finally(() => order.push("review")));
    setTimeout(() => room.read(seat.token).then(() => order.push("read")), 1);
    return Promise.all(asked);
  });
  expect(order).toEqual(["read", "review", "review", "review"]);
  await restart(seat);
  expect(await ok(seat.get("/review"))).toEqual(JSON.parse(reviews[2].value));
  expect(await reviewsKept(seat)).toHaveLength(1);
});

test("a game that is deleted during its review stays deleted", async () => {
  const seat = await finishedGame(20);
  const review = codeOf(seat.get("/review"));
  await ok(send("DELETE", seat.path, undefined, ADMIN));
  expect([await review, await sql(seat, "SELECT name FROM sqlite_master WHERE name = 'log'")]).toEqual([
    "not_found",
    [],
  ]);
});

test("a review that was kept without its choices is worked out afresh", async () => {
  const seat = await finishedGame(2);
  const review = await ok(seat.get("/review"));
  await sql(
    seat,
    "UPDATE log SET entry = json_remove(entry, '$.review.seats[0].choices', '$.review.seats[1].choices')",
  );
  await restart(seat);
  expect(await ok(seat.get("/review"))).toEqual(review);
});
