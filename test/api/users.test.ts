// An app's own users. test/examples/app.test.ts has them in a whole app.
import { runInDurableObject } from "cloudflare:test";
import { expect, test, vi } from "vitest";
import { dayAt } from "../../src/competition/puzzle.ts";
import { times } from "../support/examples.ts";
import {
  asOperator,
  closeServerFor,
  organize,
  playerOf,
  readPuzzle,
  signIn,
  sinkAll,
  socketOf,
  soon,
} from "./accounts.ts";
import { codeOf, ok, send, skipAhead } from "./harness.ts";
import { receiver } from "./receiver.ts";
import { Player, Puzzle } from "./worker.ts";

test("an id is one player, matched exactly, whose name is kept and whose id is never shown", async () => {
  const userId = "auth0|zoë/100%25?#";
  const rush = await Promise.all(times(4, () => signIn(userId, { name: "Zoë O'Brien" })));
  const [zoe, other] = [await signIn(userId), await signIn(userId.toUpperCase())];
  for (const { read } of [...rush, zoe])
    expect((await read("/me")).player).toMatchObject({ handle: zoe.handle, name: "Zoë O'Brien" });
  expect((await other.read("/me")).player.name).toBe("Player");
  const [seat, cup] = [await zoe.create(), await organize(zoe, [zoe])];
  const shown = [seat.game, await cup.view(), await zoe.read("/me/export")];
  expect(shown).toMatchObject([{ seats: [{ name: "Zoë O'Brien" }, {}] }, { standings: [{ name: "Zoë O'Brien" }] }, {}]);
  expect(JSON.stringify(shown)).not.toContain("auth0");
  await soon(() => ok(asOperator("GET", "/admin/players?q=brien")), { players: [{ handle: zoe.handle, userId }] });
  await signIn("😀".repeat(200));
  expect(await codeOf(asOperator("PUT", `/admin/users/${"x".repeat(201)}`))).toBe("invalid_request");
  expect(await codeOf(asOperator("GET", "/admin/users/nobody"))).toBe("not_found");
});

test("giving out a key writes nothing after the first", async () => {
  const ada = await signIn("quiet", { name: "Ada" });
  const changes = () =>
    runInDurableObject(ada.object(), (_, { storage }) => storage.sql.exec("SELECT total_changes() AS rows").one());
  await soon(
    () => runInDurableObject(ada.object(), (_, { storage }) => storage.kv.get("directory") !== undefined),
    true,
  );
  const before = await changes();
  for (const body of [{}, { name: "Ada", seconds: 60 }]) await (await signIn("quiet", body)).read("/me");
  expect(await changes()).toEqual(before);
  await signIn("quiet", { name: "Ada L." });
  expect(await changes()).not.toEqual(before);
});

test("a key lasts its time and no longer, cannot be altered or take the account, and the operator can end all", async () => {
  const [short, long, other] = [await signIn("7", { seconds: 60 }), await signIn("7"), await signIn("8")];
  const { handle } = long;
  for (const forged of [short.key.replace(/\.1/, ".9"), other.key.replace(other.handle, handle)])
    expect(await codeOf(playerOf(handle, forged).call("GET", "/me"))).toBe("unauthorized");
  for (const request of [
    long.call("POST", `/players/${handle}/key`),
    long.call("DELETE", `/players/${handle}`),
    long.call("PUT", "/me/webhook", receiver().hook),
  ])
    expect(await codeOf(request)).toBe("not_allowed");

  const [seat, socket] = [await short.create(), await socketOf(short)];
  skipAhead(60_000);
  expect((await short.call("GET", "/me")).body).toMatchObject({
    status: 401,
    detail: expect.stringMatching(/expired/),
  });
  await ok(seat.fire("A1"));
  await long.create();
  expect([await socket.closed, socket.heard.length]).toEqual([4004, 1]);
  await ok(asOperator("POST", `/players/${handle}/key`));
  expect(await codeOf(long.call("GET", "/me"))).toBe("unauthorized");
  await (await signIn("7")).read("/me");
});

test("a deleted user comes back as somebody new each time, and is found in a few calls", async () => {
  const handles = new Set();
  for (let nth = 0; nth < 30; nth++) {
    const { handle, call } = await signIn("again", nth === 0 ? { name: "Ada" } : {});
    handles.add(handle);
    await ok(asOperator("DELETE", nth % 2 ? "/admin/users/again" : `/players/${handle}`));
    if (nth === 0) expect(await codeOf(call("GET", "/me"))).toBe("unauthorized");
  }
  expect([handles.size, await codeOf(asOperator("GET", "/admin/users/again"))]).toEqual([30, "not_found"]);
  const probes = vi.spyOn(Player.prototype, "isDeleted");
  expect((await (await signIn("again")).read("/me")).player.name).toBe("Player");
  expect(probes.mock.calls.length).toBeLessThan(20);
});

test("a puzzle's leaders follow a new name and a ban, and have ids for the operator alone", async () => {
  closeServerFor(Puzzle);
  const body = { puzzle: "named", preset: "duel", day: dayAt(Date.now()) };
  const user = await signIn("id-li", { name: "Li" });
  await sinkAll(await user.create(body));
  await soon(() => readPuzzle(body), { leaders: [{ handle: user.handle, name: "Li" }] });
  await signIn("id-li", { name: "李雷" });
  await soon(() => readPuzzle(body), { leaders: [{ name: "李雷" }] });
  const path = `/puzzles/named/duel/${body.day}`;
  expect((await ok(asOperator("GET", path))).puzzle.leaders).toMatchObject([{ userId: "id-li" }]);
  for (const token of [undefined, user.key])
    expect(JSON.stringify(await ok(send("GET", `/v1${path}`, undefined, { token })))).not.toContain("userId");
  await ok(asOperator("PUT", `/admin/bans/players/${user.handle}`));
  await soon(() => readPuzzle(body), { solved: 1, leaders: [] });
  await ok(asOperator("DELETE", `/admin/bans/players/${user.handle}`));
  await soon(() => readPuzzle(body), { leaders: [{ rank: 1, name: "李雷" }] });
});
