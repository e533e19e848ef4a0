// The chat example on workerd, between the testing kit's server and a stand-in for Slack.
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { buildSync } from "esbuild";
import { Miniflare } from "miniflare";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { relayTo, useTestServer } from "../support/server.ts";

const SIGNING_SECRET = "the app's signing secret";
const posts = [];
const replies = new Map();
let commands = 0;
let refuseNextPostTo = null;
const slack = createServer(async (request, reply) => {
  const post = await json(request);
  if (request.url.startsWith("/reply/")) return replies.set(Number(request.url.slice(7)), post.text) && reply.end();
  const isAllowed = request.url === "/api/chat.postMessage" && request.headers.authorization === "Bearer bot-token";
  const ok = isAllowed && post.channel !== refuseNextPostTo;
  if (ok) posts.push(post);
  else refuseNextPostTo = null;
  reply.end(JSON.stringify({ ok }));
});
const [server] = await Promise.all([useTestServer(), once(slack.listen(0, "127.0.0.1"), "listening")]);
const relay = await relayTo(server.url);

const source = { entryPoints: ["examples/chat/worker.ts"], bundle: true, format: "esm", conditions: ["workerd"] };
const worker = new Miniflare({
  host: "127.0.0.1",
  cf: false,
  modules: true,
  script: buildSync({ ...source, write: false }).outputFiles[0].text,
  compatibilityDate: "2026-04-20",
  kvNamespaces: ["SEATS"],
  bindings: {
    BATTLESHIP_URL: relay.url,
    WEBHOOK_SECRET: `whsec_${"A".repeat(32)}`,
    SLACK_API_URL: `http://127.0.0.1:${slack.address().port}/api`,
    SLACK_BOT_TOKEN: "bot-token",
    SLACK_SIGNING_SECRET: SIGNING_SECRET,
  },
});
const { origin } = await worker.ready;
afterAll(() => Promise.all([worker.dispose(), slack.close(), relay.close()]));

let channels = 0;
let channel = "";
beforeEach(() => {
  channel = `C${channels++}`;
});

function sendCommand(user, text, { secret = SIGNING_SECRET, age = 0 } = {}) {
  const response_url = `http://127.0.0.1:${slack.address().port}/reply/${++commands}`;
  const body = new URLSearchParams({ channel_id: channel, user_id: user, text, response_url }).toString();
  const time = Math.floor(Date.now() / 1000) - age;
  const signature = `v0=${createHmac("sha256", secret).update(`v0:${time}:${body}`).digest("hex")}`;
  const headers = { "X-Slack-Request-Timestamp": time, "X-Slack-Signature": signature };
  return fetch(`${origin}/command`, { method: "POST", headers, body });
}

async function say(user, text) {
  expect((await sendCommand(user, text)).status).toBe(200);
  await vi.waitFor(() => expect(replies.has(commands)).toBe(true), { timeout: 20_000 });
  return replies.get(commands);
}

/** Waits until the channel's last post matches. */
async function posted(pattern) {
  const last = () => posts.findLast((post) => post.channel === channel);
  await vi.waitFor(() => expect(last()?.text).toMatch(pattern), { timeout: 20_000 });
  return last();
}

test("two people take turns, and each post has a picture that shows no secret and stays as it was", async () => {
  await say("UADA", "<@UBOB|bob>");
  const { text, blocks } = await posted(/^<@U\w+> to fire\.$/);
  const [first, second] = text.includes("UADA") ? ["UADA", "UBOB"] : ["UBOB", "UADA"];
  const picture = async () => Buffer.from(await (await fetch(blocks[1].image_url)).arrayBuffer());
  const before = await picture();
  expect(before.toString("latin1", 1, 4)).toBe("PNG");

  expect(await say(second, "A1")).toMatch(/turn/);
  expect(await say(first, " b7 ")).toMatch(/^B7: (hit|miss)\.$/);
  await posted(new RegExp(`^<@${first}> fired at B7: (hit|miss)\\.\n<@${second}> to fire\\.$`));
  expect(await picture()).toEqual(before);
  const { token } = await (await worker.getKVNamespace("SEATS")).get(`${channel}/UADA`, "json");
  expect(JSON.stringify(posts)).not.toContain(token);

  expect(await say("UEVE", "<@UBOB>")).toBe("They have a game in this channel already.");
  await say(second, "Concede");
  await posted(`<@${first}> wins.`);
  expect(await say("UEVE", "<@UBOB>")).toBe("The game has begun.");
});

test("the computer replies, and a player who stays away loses with no cron job", async () => {
  await say("UADA", "new");
  await say("UADA", "A1");
  await posted(/The computer fired at \w+: \w+\.\n<@UADA> to fire\.$/);
  await server.advance(24 * 3600 + 1);
  await posted("The computer wins on time.");
});

test("a post that the chat refuses is made later", async () => {
  refuseNextPostTo = channel;
  await say("UADA", "new");
  await posted("<@UADA> to fire.");
  expect(refuseNextPostTo).toBe(null);
});

test("a command is answered before the API is, and an outage is told to its sender afterwards", async () => {
  relay.cut();
  expect((await sendCommand("UADA", "new")).status).toBe(200);
  expect(replies.has(commands)).toBe(false);
  await vi.waitFor(() => expect(replies.get(commands)).toContain("no answer"), { timeout: 20_000 });
  relay.down = false;
});

test("what a player types stays text", async () => {
  expect(await say("UADA", "B7")).toContain("/battleship new");
  await say("UADA", "new");
  expect(await say("UADA", "<!channel>&")).toContain("&lt;!channel&gt;&amp;");
});

test("a command or a webhook without a fresh, right signature is refused", async () => {
  const forged = { type: "game.updated", data: { game: {}, events: [] } };
  const answers = await Promise.all([
    sendCommand("UADA", "new", { secret: "a guess" }),
    sendCommand("UADA", "new", { age: 400 }),
    fetch(`${origin}/webhook?channel=${channel}`, { method: "POST", body: JSON.stringify(forged) }),
  ]);
  expect(answers.map(({ status }) => status)).toEqual([401, 401, 401]);
});
