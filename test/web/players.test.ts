import { expect, onTestFinished, test } from "vitest";
import { Battleship } from "../../src/client/node.ts";
import { firstUntried } from "../support/examples.ts";
import { useServer } from "../support/server.ts";
import { element, useBlog } from "./blog.ts";
import { buttons, cell, concede, enemy, expectAccessible, fire, follow, open, PHONE, press, sees } from "./browser.ts";

const url = await useServer();
const api = new Battleship({ url });
const { publish } = await useBlog(url);

async function claim(page, handle) {
  await page.getByLabel("Handle").fill(handle);
  await press(page, "Claim it");
  const key = await page.getByRole("textbox", { name: "Your key" }).inputValue();
  await press(page, "I have saved it");
  return key;
}

async function signedIn(handle, device) {
  const page = await open(`${url}/account`, device);
  const key = await claim(page, handle);
  await follow(page, "Play");
  return { page, key };
}

test("a key is shown until it is saved, and brings a player's games to another device", async () => {
  const page = await open(`${url}/account`);
  await page.getByLabel("Handle").fill("Ada");
  await press(page, "Claim it");
  await sees(page, "Save your key");
  await page.reload();
  const key = await page.getByRole("textbox", { name: "Your key" }).inputValue();
  await expectAccessible(page);
  await follow(page, "Play");
  await press(page, "Play the computer");
  await fire(page, "B2");
  expect(page.url()).not.toContain("bsp_");

  const other = await open(`${url}/account`, PHONE);
  await other.getByLabel("Handle").fill("ada");
  await press(other, "Claim it");
  await sees(other.getByRole("alert"), /taken/);
  await other.getByLabel("Key").fill(` Bearer ${key} `);
  await press(other, "Sign in");
  await follow(other, "Play");
  await follow(other, "Your turn");
  await cell(enemy(other), "B2, (hit|miss)").waitFor();
  await fire(other, "C2");

  await follow(other, "@Ada");
  await press(other, "Sign out");
  await press(other, "I have my key, sign out");
  await sees(other, "Claim a handle");
  expect(await other.evaluate(() => JSON.stringify(localStorage))).not.toMatch(/bsp_|token/);
});

test("an account that a release stored is still signed in", async () => {
  const { key } = await api.register({ handle: "Old" });
  const page = await open(url);
  await page.evaluate((text) => localStorage.setItem("battleship account", text), `{"handle":"Old","key":"${key}"}`);
  await page.goto(`${url}/account`);
  await sees(page, "You are Old");
});

test("a rated challenge arrives live, and its result reaches the game's end and the profile", async () => {
  const [{ page: bo }, { page: cy }] = [await signedIn("Bob"), await signedIn("Cyd", PHONE)];
  await bo.getByLabel("Rated").check();
  await bo.getByLabel("Challenge a player").fill("@cyd");
  await press(bo, "Challenge");
  await sees(bo, "Waiting for Cyd");
  await sees(cy, "rated");
  await expectAccessible(cy);
  await press(cy, "Accept");
  await press(cy, "Ready");
  await bo.getByTitle("A registered player").waitFor();
  await concede(cy);
  await sees(bo, "Rating 1662 +162");
  await sees(cy, "Rating 1338 −162");

  const visitor = await open(`${url}/player#bob`, PHONE);
  await sees(visitor, "Won +162");
  await visitor.getByRole("img", { name: "The rating went from 1500 to 1662" }).waitFor();
  await expectAccessible(visitor);
  await follow(visitor, "Replay");
  await sees(visitor, "Bob wins");
  await follow(visitor, "Ranks");
  await sees(visitor.getByRole("row", { name: /medium computer/ }), "1500");
  await expectAccessible(visitor);
});

test("a challenge can be declined, and a challenge to nobody is explained", async () => {
  const [{ page: di }, { page: ed }] = [await signedIn("Dia"), await signedIn("Edd")];
  await di.getByLabel("Challenge a player").fill("Nobody");
  await press(di, "Challenge");
  await sees(di, /Nobody/);
  await di.goBack();
  await di.getByLabel("Challenge a player").fill("Edd");
  await press(di, "Challenge");
  await press(ed, "Decline");
  await sees(di, "Called off");
  await expect.poll(() => buttons(ed, "Accept")).toBe(0);
});

test("the element on another origin never sees the key", async () => {
  const { page } = await signedIn("Fay");
  const sent = [];
  await page.goto(publish(""));
  page.on("request", (request) => sent.push(request.headers().authorization));
  await page.goto(publish(element('fleet="random"')));
  await fire(page, "A1");
  expect(`${sent} ${await page.evaluate(() => JSON.stringify(localStorage))}`).not.toContain("bsp_");
});

test("a tournament is made, entered by hand and by a bot, and played to its standings", async () => {
  const organizer = await open(`${url}/tournament`);
  await claim(organizer, "Teacher");
  await organizer.getByLabel("Name").fill("<b>Spring</b>");
  await organizer.getByLabel("Duel").check();
  await press(organizer, "Create it");
  const link = await organizer.getByLabel("Entrants open this link").inputValue();
  const [, id, invite] = /#id=(\w+)&invite=(\w+)$/.exec(link);

  const entrant = await open(link, PHONE);
  await press(entrant, "Join and play by hand");
  await claim(entrant, "Gus");
  await press(entrant, "Join and play by hand");
  const { me: bot } = await api.register({ handle: "robo", bot: true });
  await bot.tournament(id).join(invite);
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  void bot.play(firstUntried, { signal: stop.signal }).catch(() => {});
  for (const handle of ["Gus", "robo"]) await organizer.getByRole("link", { name: handle }).waitFor();
  await sees(organizer, "<b>Spring</b>");
  await press(organizer, "Start");

  await sees(organizer, "Watch now");
  for (let game = 0; game < 2; game++) {
    await press(entrant, "Ready");
    await fire(entrant, "A1");
    await concede(entrant);
  }
  await sees(organizer, "2 of 2 games played");
  await sees(organizer, "Who beat whom");
  await sees(organizer.getByRole("row", { name: /robo/ }).first(), "100.0%");
  for (const page of [organizer, entrant]) await expectAccessible(page);
  expect(await entrant.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
});

test("a hidden tournament page holds nothing open", async () => {
  const { me } = await api.register({ handle: "Hal" });
  const { tournament } = await me.createTournament({ name: "Quiet" });
  const page = await open(url);
  const opened = page.waitForEvent("websocket");
  await page.goto(`${url}/tournament#id=${tournament.id}`);
  const socket = await opened;
  await sees(page, "Quiet");
  await page.evaluate(() => {
    Object.defineProperties(document, { hidden: { value: true }, visibilityState: { value: "hidden" } });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  });
  await expect.poll(() => socket.isClosed(), { timeout: 5000 }).toBe(true);
});
