// The hall itself. What a room does for a listed game is tested with the room.
import { env } from "cloudflare:workers";
import { expect, test, vi } from "vitest";
import { times } from "../support/examples.ts";
import { register, soon } from "./accounts.ts";
import { codeOf, create, ok, seatOf, send } from "./harness.ts";
import { Lobby } from "./worker.ts";

const LISTED = { opponent: "human", listed: true, rules: { turnSeconds: 86_400 } };
const read = () => ok(send("GET", "/v1/hall"));
const hall = () => env.LOBBIES.getByName("hall");
const from = (address, body = LISTED) => send("POST", "/v1/games", body, { headers: { "CF-Connecting-IP": address } });

function stageOf({ game }) {
  return async () => {
    const lists = await read();
    return { stage: ["waiting", "playing"].find((list) => lists[list].some(({ id }) => id === game.id)) ?? "gone" };
  };
}

test("a listed game waits, is taken with the hall's invite, and leaves at its end", async () => {
  const host = await create({ ...LISTED, name: "Zoë" });
  await soon(stageOf(host), { stage: "waiting" });
  const [{ invite, name, player }] = (await read()).waiting;
  expect([name, player]).toEqual(["Zoë", null]);
  await ok(host.join({ invite, name: "Bob" }));
  await soon(read, { playing: [{ id: host.game.id, names: ["Zoë", "Bob"] }] });
  expect(JSON.stringify(await read())).not.toMatch(new RegExp(`${host.token}|${invite}`));
  await ok(host.post("/concede"));
  await soon(stageOf(host), { stage: "gone" });
});

test("news that comes late or twice lists nothing again", async () => {
  const game = { id: "late", preset: "duel", names: ["a", "b"] };
  await hall().receiveListing({ stage: "ended", game });
  const before = await hall().readHall();
  for (const stage of ["playing", "waiting", "ended"]) await hall().receiveListing({ stage, game });
  expect((await hall().readHall()).value).toBe(before.value);
});

test("an address has three waiting at most, even if it asks at once, and a refusal takes no place", async () => {
  expect(await codeOf(from("203.0.113.7", { ...LISTED, fleet: { Carrier: "Z99" } }))).not.toBe("ok");
  const replies = await Promise.all(times(6, () => from("203.0.113.7")));
  expect(replies.map(({ body }) => body.code ?? "ok").sort()).toEqual([
    ...times(3, () => "not_allowed"),
    "ok",
    "ok",
    "ok",
  ]);
  expect(await codeOf(from("203.0.113.8"))).toBe("ok");
  const first = seatOf(replies.find(({ status }) => status === 201).body);
  await ok(first.join({}));
  await soon(stageOf(first), { stage: "playing" });
  expect(await codeOf(from("203.0.113.7"))).toBe("ok");
});

test("a player has three waiting at most, and a retry takes no second place", async () => {
  const ada = await register();
  const key = "a-key-that-is-long-enough-to-be-secret";
  for (const each of [key, key, undefined, undefined]) await ada.create(LISTED, each);
  expect(await codeOf(ada.call("POST", "/games", LISTED))).toBe("not_allowed");
  expect(await codeOf(ada.call("POST", "/games", LISTED, key))).toBe("ok");
});

test("each list has the newest 50, a burst is told in a few messages, and readers share one call", async () => {
  const { webSocket } = await send("GET", "/v1/hall/socket", undefined, { headers: { upgrade: "websocket" } });
  const versions = [];
  webSocket.addEventListener("message", ({ data }) => void versions.push(JSON.parse(data).version));
  webSocket.accept();
  for (let nth = 0; nth < 60; nth++)
    await hall().receiveListing({ stage: "playing", game: { id: `burst ${nth}`, preset: "duel", names: ["a", "b"] } });
  const { version } = await soon(read, { playing: times(50, (nth) => ({ id: `burst ${59 - nth}` })) });
  await soon(() => versions.slice(-1), [version]);
  expect(versions.length).toBeLessThan(20);

  const calls = vi.spyOn(Lobby.prototype, "readHall");
  await Promise.all(times(100, read));
  expect(calls.mock.calls.length).toBeLessThan(10);
  webSocket.close();
});
