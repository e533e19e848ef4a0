import { expect, onTestFinished, test, vi } from "vitest";
import { Battleship } from "../../src/client/index.ts";
import { firstUntried } from "../support/examples.ts";
import { relayTo, useServer } from "../support/server.ts";

const url = await useServer();
const api = new Battleship({ url });

test("following your games outlasts a lost connection, and throws once the key is retired", async () => {
  const relay = await relayTo(url);
  onTestFinished(relay.close);
  const { key, me } = await api.register({ handle: "follower" });
  const lists = new Battleship({ url: relay.url }).signIn(key).follow();
  expect((await lists.next()).value.games).toEqual([]);
  relay.cut();
  const { game } = await me.create();
  relay.down = false;
  expect((await lists.next()).value.games).toMatchObject([{ game: { id: game.id } }]);
  await api.signIn((await me.changeKey()).key).profile();
  await expect(lists.next()).rejects.toMatchObject({ code: "unauthorized" });
});

test("play takes every game, and one that fails stops no other", async () => {
  const { me } = await api.register({ handle: "looper" });
  const [good, throwing, illegal] = await Promise.all(
    [0, 1, 2].map(async () => (await me.create({ preset: "duel" })).game.id),
  );
  const stop = new AbortController();
  const ended = {};
  const playing = me.play(
    (turn) => {
      if (turn.game.id === throwing) throw new Error("No idea.");
      return turn.game.id === illegal ? "Z99" : firstUntried(turn);
    },
    {
      signal: stop.signal,
      onFinished: ({ game, fault }) => (ended[game.id] = [game.reason, fault?.code ?? fault?.message]),
    },
  );
  await vi.waitFor(() => expect(Object.keys(ended)).toHaveLength(3), 20_000);
  stop.abort();
  await playing;
  expect(ended).toEqual({
    [good]: ["sunk", undefined],
    [throwing]: ["conceded", "No idea."],
    [illegal]: ["conceded", "invalid_cell"],
  });
});
