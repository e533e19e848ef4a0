import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { buildSync } from "esbuild";
import { Miniflare } from "miniflare";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test } from "vitest";
import { Battleship, verifyWebhook } from "../../src/client/index.ts";
import { useServer } from "../support/server.ts";

const api = new Battleship({ url: await useServer() });
const secretOf = (bytes) => `whsec_${randomBytes(bytes).toString("base64")}`;
const SECRET = secretOf(32);
const MESSAGE = { type: "games.updated", timestamp: "2026-01-01T00:00:00Z", data: { player: "Zoë 🚢", version: 7 } };

/** A message as the reference library signs it. */
function signed({ secret = SECRET, secondsAgo = 0 } = {}) {
  const [body, time] = [JSON.stringify(MESSAGE), new Date(Date.now() - secondsAgo * 1000)];
  const headers = {
    "webhook-id": "msg_1",
    "webhook-timestamp": String(Math.floor(time.getTime() / 1000)),
    "webhook-signature": new Webhook(secret).sign("msg_1", time, body),
  };
  return { headers, body };
}

const withHeader = (name, change) => {
  const { headers, body } = signed();
  return { headers: { ...headers, [name]: change(headers[name]) }, body };
};

test.each([24, 25, 26, 64])("it accepts what the reference library signs with a secret of %i bytes", async (bytes) => {
  const secret = secretOf(bytes);
  const { headers, body } = signed({ secret });
  for (const request of [
    { headers, body },
    { headers: new Headers(headers), body: Buffer.from(body) },
    new Request("http://127.0.0.1/", { method: "POST", headers, body }),
  ])
    expect(await verifyWebhook(request, secret)).toEqual(MESSAGE);
});

test.each([
  ["another secret", () => signed({ secret: secretOf(32) }), false],
  ["a changed body", () => ({ ...signed(), body: JSON.stringify(MESSAGE, null, 1) }), false],
  ["a changed id", () => withHeader("webhook-id", () => "msg_2"), false],
  ["a changed time", () => withHeader("webhook-timestamp", (time) => String(time - 1)), false],
  ["a time that is no number", () => withHeader("webhook-timestamp", () => "now"), false],
  ["no signature", () => withHeader("webhook-signature", () => ""), false],
  ["a signature that is not base64", () => withHeader("webhook-signature", () => "v1,!!"), false],
  ["another version's signature", () => withHeader("webhook-signature", (own) => own.replace("v1", "v2")), false],
  ["a good signature among others", () => withHeader("webhook-signature", (own) => `v1,AAAA v2,x ${own}`), true],
  ["four minutes of age", () => signed({ secondsAgo: 240 }), true],
  ["six minutes of age", () => signed({ secondsAgo: 360 }), false],
  ["a time six minutes ahead", () => signed({ secondsAgo: -360 }), false],
])("it agrees with the reference library on a message with %s", async (_, make, isGood) => {
  const { headers, body } = make();
  const reference = await Promise.resolve()
    .then(() => new Webhook(SECRET).verify(body, headers))
    .catch(() => "bad_signature");
  const ours = await verifyWebhook({ headers, body }, SECRET).catch((error) => error.code);
  expect([ours, reference]).toEqual(Array(2).fill(isGood ? MESSAGE : "bad_signature"));
});

test("the tolerance can be widened, and the caller's own mistakes are named", async () => {
  expect(await verifyWebhook(signed({ secondsAgo: 360 }), SECRET, { toleranceSeconds: 600 })).toEqual(MESSAGE);
  for (const secret of [undefined, "", "whsec_", "hunter2"])
    await expect(verifyWebhook(signed(), secret)).rejects.toThrow(/secret is whsec_/);
  await expect(verifyWebhook({ ...signed(), body: MESSAGE }, SECRET)).rejects.toThrow(/not parsed JSON/);
});

test("it runs in a Worker", async () => {
  const contents = `import { verifyWebhook } from "./src/client/index.ts";
    export default { fetch: (request) => verifyWebhook(request, "${SECRET}").catch((error) => error.code).then((result) => Response.json(result)) };`;
  const [{ text }] = buildSync({
    stdin: { contents, resolveDir: "." },
    bundle: true,
    format: "esm",
    write: false,
  }).outputFiles;
  const worker = new Miniflare({ modules: true, script: text, compatibilityDate: "2026-04-20", cf: false });
  onTestFinished(() => worker.dispose());
  const send = async (message) => (await fetch(await worker.ready, { method: "POST", ...message })).json();
  expect([await send(signed()), await send(signed({ secret: secretOf(32) }))]).toEqual([MESSAGE, "bad_signature"]);
});

/** A receiver on loopback that keeps the messages which it could verify. */
async function receiver() {
  const messages = [];
  const server = createServer(async (request, reply) => {
    messages.push(await verifyWebhook({ headers: request.headers, body: await buffer(request) }, SECRET));
    reply.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { messages, url: `http://127.0.0.1:${server.address().port}/hook` };
}

test.each([
  [
    "a seat's",
    async () => api.webhook((await api.create()).seat),
    { type: "game.updated", data: { game: { you: 0 } } },
  ],
  ["a player's", async () => (await api.register({ handle: "Ada" })).me.webhook(), { data: { player: "Ada" } }],
])("%s webhook is set, verified, read and deleted", async (_, webhookOf, first) => {
  const [webhook, { url, messages }] = [await webhookOf(), await receiver()];
  expect(await webhook.set({ url, secret: SECRET })).toEqual({ webhook: { url, status: "active", error: null } });
  await expect.poll(() => messages, { timeout: 20_000 }).toMatchObject([first]);
  expect((await webhook.read()).webhook.url).toBe(url);
  await webhook.delete();
  await expect(webhook.read()).rejects.toMatchObject({ code: "not_found" });
});
