import { readFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { expect, test } from "vitest";
import { miniflareOptions } from "../../src/cli/server.ts";
import { Battleship } from "../../src/client/index.ts";
import { battleship } from "../support/command.ts";
import { useFolder } from "../support/server.ts";

const data = useFolder();

async function serve() {
  const run = battleship(["serve", "--port", "0", "--data", data]);
  const [url] = await run.says(/http:\/\/127\.0\.0\.1:\d+/);
  return { run, url, api: new Battleship({ url }) };
}

test("games outlast the server, and Ctrl-C stops it", async () => {
  const first = await serve();
  const { seat } = await first.api.create();
  const { game } = await seat.fire("A1");
  first.run.child.kill("SIGINT");
  expect(await first.run.ended).toBe(130);
  await expect(fetch(first.url)).rejects.toThrow();
  expect((await (await serve()).api.game(seat.id, seat.token).read()).game.seats).toEqual(game.seats);
});

test("a request that is refused unread does not cost the next on its connection", async () => {
  const { url } = await serve();
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  const post = (path, body) =>
    new Promise((resolve, reject) => {
      request(url + path, { method: "POST", agent }, (reply) =>
        reply.resume().on("end", () => resolve(reply.statusCode)),
      )
        .on("error", reject)
        .end(body);
    });
  expect([
    await post("/v1/nothing", "{}"),
    await post("/v1/games", " ".repeat(20_000)),
    await post("/v1/games", "{}"),
  ]).toEqual([404, 413, 201]);
});

test("a setting that cannot be read is named at once", async () => {
  const { code, err } = await battleship(["serve", "--port", "0", "--data", data], {
    RETENTION_DAYS: "a month",
  }).finish();
  expect([code, err]).toEqual([1, expect.stringContaining("RETENTION_DAYS")]);
});

test("it runs on the compatibility date that is deployed", () => {
  expect(readFileSync("wrangler.toml", "utf8")).toContain(
    `compatibility_date = "${miniflareOptions({ port: 0 }).compatibilityDate}"`,
  );
});
