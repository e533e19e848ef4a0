import { expect, test } from "vitest";
import { seeded } from "../support/examples.ts";
import { fuzzText, fuzzValue, SAMPLES } from "../support/fuzz.ts";
import { create, listen, send } from "./harness.ts";

test("damaged input never gives a 500, by HTTP or by socket", async () => {
  const random = seeded(8);
  const statuses = new Set();
  for (let round = 0; round < 20; round++) {
    const [playing, waiting] = [await create({ level: "easy" }), await create({ opponent: "human" })];
    const socket = await listen(round % 2 ? playing : waiting);
    for (let step = 0; step < 12; step++) {
      const replies = [
        (await socket.ask(fuzzText(SAMPLES.message, random))).problem ?? { status: 200 },
        await send("POST", "/v1/games", fuzzText(SAMPLES.create, random)),
        await playing.fire(fuzzValue(SAMPLES.cell, random), `key ${step % 3}`),
        await waiting.deploy(fuzzValue(SAMPLES.fleet, random), `key ${step}`),
        await send("POST", "/v1/matches", {
          pool: fuzzValue(["pool"], random),
          fleet: fuzzValue(SAMPLES.fleet, random),
        }),
      ];
      for (const { status } of replies) statuses.add(status);
      for (let message = await socket.ask("ping"); message !== "pong"; ) message = await socket.next();
    }
    socket.webSocket.close(1000);
  }
  expect([...statuses].filter((status) => status >= 500)).toEqual([]);
  expect([...statuses]).toEqual(expect.arrayContaining([200, 201, 400, 422]));
});
