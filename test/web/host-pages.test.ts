// The element in the layouts and with the mistakes of other people's pages.
import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { Battleship } from "../../src/client/node.ts";
import { relayTo, useServer } from "../support/server.ts";
import { element, useBlog } from "./blog.ts";
import { cell, enemy, fire, follow, headline, open, press, sees, TALL } from "./browser.ts";

const url = await useServer();
const strict = await useServer({ ALLOWED_ORIGINS: "https://example.com" });
const api = new Battleship({ url });
const { embed, publish } = await useBlog(url);
const READY = element('fleet="random"');
const shotsOn = (scope) =>
  enemy(scope)
    .getByRole("gridcell", { name: /hit|miss/ })
    .count();

test.each([
  ["a centred flex parent", `<div>${READY}</div>`, "display: flex; justify-content: center"],
  ["a centred grid parent", `<div>${READY}</div>`, "display: grid; place-items: center"],
  ["a flex row of two", `<div>${READY}${READY}</div>`, "display: flex"],
  ["a dialog", `<div><dialog open>${READY}</dialog></div>`, ""],
])("it has a width in %s", async (_, html, style) => {
  const page = await embed(html);
  await page.evaluate((text) => (document.querySelector("div").style.cssText = text), style);
  for (const game of await page.locator("battleship-game").all()) {
    await fire(game, "J10");
    const { x, width } = await game.boundingBox();
    expect(width).toBeGreaterThan(300);
    expect(x + width).toBeLessThanOrEqual(page.viewportSize().width);
  }
});

test("a game belongs to its element's id, its shadow root and its page's query", async () => {
  const [a, b] = ["a", "b"].map((id) => element(`id="${id}" fleet="random"`));
  const page = await open(publish(a + b, "/ids"), TALL);
  await fire(page.locator("#a"), "A1");
  await page.goto(publish(b + a, "/ids"));
  await fire(page.locator("#b"), "B2");
  await cell(enemy(page.locator("#a")), "A1, (hit|miss)").waitFor();
  expect(await shotsOn(page.locator("#b"))).toBe(1);
  await page.goto(`${page.url()}?post=2`);
  await sees(page.locator("#a"), "Your turn");
  expect(await shotsOn(page.locator("#a"))).toBe(0);

  await page.goto(publish(`<div><template shadowrootmode="open">${READY}</template></div>`.repeat(2)));
  await fire(page.locator("battleship-game").first(), "C3");
  await page.reload();
  await cell(enemy(page.locator("battleship-game").first()), "C3, (hit|miss)").waitFor();
  await sees(page.locator("battleship-game").last(), "Your turn");
  expect(await shotsOn(page.locator("battleship-game").last())).toBe(0);
});

test("an invite scrolls to its element, and attributes still work after it", async () => {
  const { game, invite } = await api.create({ opponent: "human" });
  const page = await open(`${publish("<p>Words.</p>".repeat(200) + READY)}#battleship=${game.id}&invite=${invite}`);
  await sees(page, "invites you to play");
  expect((await page.getByText("invites you to play").boundingBox()).y).toBeLessThan(page.viewportSize().height);
  await press(page, "Join the game");
  await sees(page, "is aiming");
  await page.evaluate(() => document.querySelector("battleship-game").setAttribute("preset", "ten-turns"));
  await sees(page, "10 shots left");
});

test("a game is made only for an element that has been seen", async () => {
  const page = await embed("");
  let made = 0;
  page.on("request", (request) => request.method() === "POST" && made++);
  await page.goto(
    publish(`<div hidden>${READY}</div>${element('preset="ten-turns"')}${"<p>Words.</p>".repeat(200)}${READY}`),
  );
  await fire(page.locator("[preset]"), "A1");
  expect(made).toBe(1);
  await page.locator("battleship-game").last().scrollIntoViewIfNeeded();
  await sees(page.locator("battleship-game").last(), "Your turn");
  expect(made).toBe(2);
});

test("a misspelt attribute is named in the console, and the computer's opening shot is an event", async () => {
  const page = await embed("");
  const warning = page.waitForEvent(
    "console",
    (message) => message.type() === "warning" && /levle/.test(message.text()),
  );
  await page.addInitScript(() => addEventListener("battleship-shot", ({ detail }) => (globalThis.shot = detail)));
  await page.goto(publish(element('levle="expert" first="1" fleet="random"')));
  expect((await warning).text()).toContain("It takes api, preset");
  await expect.poll(() => page.evaluate(() => globalThis.shot), { timeout: 10_000 }).toMatchObject({ seat: 1 });
});

test("a quick match keeps the element's rules", async () => {
  const page = await embed(element(`match="small" fleet="random" rules='{"rows": 7, "cols": 7}'`));
  await press(page, "Find an opponent");
  await sees(page, "Finding an opponent");
  expect((await api.match({ pool: "small", rules: { rows: 7, cols: 7 } })).game.status).toBe("playing");
});

test.each([
  ["spaces", (id) => ` ${id} `],
  ["a pasted link", (id) => `${url}/#battleship=${id}`],
])("the game attribute takes %s", async (_, spell) => {
  await sees(await embed(element(`game="${spell((await api.create()).game.id)}"`)), "You are watching");
});

test("a wrong, schemeless, silent or refusing server is named with the likely cause", async () => {
  const gone = await relayTo(url);
  gone.close();
  const silent = createServer((socket) => socket.on("error", () => {}).resume());
  await once(silent.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void silent.close());
  const hanging = `http://127.0.0.1:${silent.address().port}`;
  const cases = [
    [gone.url, "cannot be reached"],
    [url.replace("http://", ""), "needs https://"],
    [hanging, "is not answering"],
    [strict, "refuses this page"],
  ];
  const page = await embed(cases.map(([address]) => element(`api="${address}"`)).join(""), TALL);
  for (const [address, cause] of cases) await sees(page, `${address} ${cause}`);
});

test("a record replays with no server, and a link opens a replay at its shot each time", async () => {
  const { game, seat } = await api.create();
  for (const at of ["A1", "B2", "C3"]) await seat.fire(at);
  await seat.concede();
  const page = await embed("<div></div>");
  const asked = [];
  page.on("request", (request) => request.url().includes("/v1/") && asked.push(request.url()));
  await page.evaluate(
    (record) =>
      document.querySelector("div").append(Object.assign(document.createElement("battleship-game"), { record })),
    await api.game(game.id).read({ after: 0 }),
  );
  await sees(page, "Fair play:");
  await page.getByRole("slider").fill("3");
  expect(await headline(page)).toMatch(/^Player 1: B2, /);
  expect(asked).toEqual([]);

  await page.goto(publish(`<a href="#battleship=${game.id}&shot=5">That shot</a>${element()}`));
  for (let time = 0; time < 2; time++) {
    await follow(page, "That shot");
    await sees(page, /Player 1: C3, /);
    await page.getByRole("slider").fill("0");
    await sees(page, "Before the first shot");
  }
});
