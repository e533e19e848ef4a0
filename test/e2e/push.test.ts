// How turn notices are sent. Every endpoint here, a refused one too, is a listener of these tests on loopback.
import { createPublicKey, verify } from "node:crypto";
import { expect, test } from "vitest";
import { sleep } from "../support/examples.ts";
import { pushService } from "../support/push-service.ts";
import { useTestServer } from "../support/server.ts";

const server = await useTestServer({ WEBHOOK_HOSTS: "127.0.0.1" });
const { api, url } = server;
const SOON = { timeout: 10_000 };

const subscribe = ({ id, token }, subscription) =>
  fetch(`${url}/v1/games/${id}/push`, {
    method: "PUT",
    headers: { Authorization: `Bearer ${token}` },
    body: JSON.stringify(subscription),
  });

/** Ada is to fire, and Bob is away with the service's subscription. */
async function pairWith({ subscription }) {
  const rules = { turnSeconds: 7 * 86_400 };
  const { seat: ada, invite, game } = await api.create({ opponent: "human", name: "Ada", first: 0, rules });
  const { seat: bob } = await api.join(game.id, { invite, name: "Bob" });
  expect((await subscribe(bob, subscription)).status).toBe(204);
  return [ada, bob];
}

test("a notice decrypts, and is signed with the key that the server keeps", async () => {
  const keys = await Promise.all([api.pushKey(), api.pushKey()]);
  const service = await pushService();
  const [ada] = await pairWith(service);
  await ada.fire("A1");
  await expect.poll(() => service.notices, SOON).toEqual([{ type: "turn", game: ada.id, opponent: "Ada" }]);

  const [, head, claims, signature, key] = /^vapid t=(.+)\.(.+)\.(.+), k=(.+)$/.exec(service.headers[0].authorization);
  expect(keys).toEqual([{ key }, { key }]);
  const point = Buffer.from(key, "base64url");
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) => half.toString("base64url"));
  const signer = {
    key: createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } }),
    dsaEncoding: "ieee-p1363",
  };
  expect(verify("sha256", Buffer.from(`${head}.${claims}`), signer, Buffer.from(signature, "base64url"))).toBe(true);
  expect(JSON.parse(Buffer.from(claims, "base64url"))).toEqual({
    aud: new URL(service.subscription.endpoint).origin,
    exp: expect.any(Number),
    sub: url.replace("http", "https"),
  });
});

test("a service that hangs holds up no shot, and has one request at a time", async () => {
  const service = await pushService(() => "hang");
  const [ada, bob] = await pairWith(service);
  await ada.fire("A1");
  await expect.poll(() => service.notices, SOON).toHaveLength(1);
  for (const at of ["A2", "A3", "A4"]) for (const seat of [bob, ada]) await seat.fire(at);
  expect(service.notices).toHaveLength(1);
});

test("a service that fails is tried four times, and one that says 410 once", async () => {
  const [failing, gone] = [await pushService(() => 503), await pushService(() => 410)];
  const pairs = [await pairWith(failing), await pairWith(gone)];
  for (const [ada] of pairs) await ada.fire("A1");
  for (let tries = 1; tries <= 4; tries++) {
    await expect.poll(() => failing.notices, SOON).toHaveLength(tries);
    await sleep(200);
    await server.advance(601);
  }
  await pairs[1][0].concede();
  await sleep(1000);
  expect([failing.notices.length, gone.notices.length]).toEqual([4, 1]);
});

test("a subscription that could not be served is refused with its cause", async () => {
  const { subscription } = await pushService();
  const { seat } = await api.create({ opponent: "human" });
  const refusalOf = async (change) => (await subscribe(seat, { ...subscription, ...change })).json();
  expect(await refusalOf({ endpoint: subscription.endpoint.replace("127.0.0.1", "localhost") })).toMatchObject({
    code: "not_allowed",
  });
  for (const p256dh of ["AAAA", `B${"A".repeat(86)}`])
    expect(await refusalOf({ keys: { ...subscription.keys, p256dh } })).toMatchObject({
      code: "invalid_request",
      detail: expect.stringContaining("p256dh"),
    });
});
