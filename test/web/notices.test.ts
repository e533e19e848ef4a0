// A browser here can reach no push service, so its subscription is one at a listener on loopback, and what that
// receives is handed to the handlers of the real service worker.
import { expect, test } from "vitest";
import { Battleship } from "../../src/client/node.ts";
import { pushService } from "../support/push-service.ts";
import { useServer } from "../support/server.ts";
import { open, press, sees } from "./browser.ts";
import { openAs } from "./page-support.ts";

const url = await useServer({ WEBHOOK_HOSTS: "127.0.0.1" });
const api = new Battleship({ url });
const SOON = { timeout: 10_000 };

/** The headless browser also refuses every site the permission, so that is answered here too. */
function standIn({ subscription, answer }) {
  const held = { toJSON: () => subscription, unsubscribe: async () => localStorage.removeItem("subscribed") };
  PushManager.prototype.getSubscription = async () => (localStorage.subscribed ? held : null);
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.subscribed = applicationServerKey;
    return held;
  };
  Object.defineProperty(Notification, "permission", { get: () => localStorage.permission ?? "default" });
  Notification.requestPermission = async () => (localStorage.permission = answer);
}

async function withPush(page, { subscription }, answer = "granted") {
  await page.context().addInitScript(standIn, { subscription, answer });
  await page.reload();
  return page;
}

test("permission is asked for only on a click, and a notice reaches somebody who has left", async () => {
  const service = await pushService();
  const rules = { turnSeconds: 86_400 };
  const { seat, invite, game } = await api.create({ opponent: "human", name: "$& Zoë", first: 0, rules });
  const page = await withPush(await open(`${url}/#battleship=${game.id}&invite=${invite}`), service);
  await press(page, "Join the game");
  await press(page, "Ready");
  expect(await page.evaluate(() => localStorage.permission)).toBeUndefined();
  await press(page, "Tell me when it is my turn");
  await expect.poll(() => page.evaluate(() => localStorage["battleship notices"]), SOON).toContain(game.id);
  expect(await page.evaluate(() => localStorage.subscribed)).toBe((await api.pushKey()).key);

  const [worker] = page.context().serviceWorkers();
  await page.goto(`${url}/icon.svg`);
  await seat.fire("A1");
  await expect.poll(() => service.notices, SOON).toEqual([{ type: "turn", game: game.id, opponent: "$& Zoë" }]);
  const shown = await worker.evaluate(async (notice) => {
    const done = [];
    self.registration.showNotification = async (title, { tag }) => done.push(title, tag);
    self.clients.openWindow = async (address) => done.push(address);
    const send = (handler, event) => new Promise((waitUntil) => handler({ ...event, waitUntil }));
    await send(self.onpush, { data: { json: () => notice } });
    await send(self.onnotificationclick, { notification: { tag: done[1], close() {} } });
    return [...done, self.onfetch];
  }, service.notices[0]);
  expect(shown).toEqual(["Your turn against $& Zoë", game.id, `/#battleship=${game.id}`, null]);
});

test("a player hears of a challenge, and signing out ends this browser's subscription", async () => {
  const [service, ada, bob] = [
    await pushService(),
    await api.register({ handle: "Ada" }),
    await api.register({ handle: "Bob" }),
  ];
  const page = await withPush(await openAs({ handle: "Ada", key: ada.key }, `${url}/account`), service);
  await press(page, "Tell me when it is my turn");
  await expect.poll(() => page.evaluate(() => localStorage["battleship notices"]), SOON).toContain("Ada");
  await page.goto(`${url}/icon.svg`);
  await bob.me.create({ challenge: "Ada" });
  await expect.poll(() => service.notices, SOON).toMatchObject([{ type: "challenge", opponent: "Bob" }]);

  await page.evaluate(() => {
    localStorage.removeItem("battleship account");
    localStorage.subscribed = "the old one";
  });
  await page.goto(url);
  await expect.poll(() => page.evaluate(() => localStorage.subscribed), SOON).toBe((await api.pushKey()).key);
  await expect.poll(() => page.evaluate(() => localStorage["battleship notices"]), SOON).not.toContain("Ada");
});

test("a refusal is explained, and the site can be installed", async () => {
  const { key } = await api.register({ handle: "Cyd" });
  const page = await withPush(await openAs({ handle: "Cyd", key }, `${url}/account`), await pushService(), "denied");
  await press(page, "Tell me when it is my turn");
  await sees(page, "This browser blocks notices from this site.");
  const { errors, data } = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
  const { display, icons } = JSON.parse(data);
  const types = await Promise.all(icons.map(async ({ src }) => (await fetch(url + src)).headers.get("content-type")));
  expect([errors, display, types]).toEqual([[], "standalone", ["image/png", "image/png"]]);
});
