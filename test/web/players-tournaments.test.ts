import { expect, onTestFinished, test } from "vitest";
import { Battleship } from "../../src/client/node.ts";
import { firstUntried } from "../support/examples.ts";
import { useServer } from "../support/server.ts";
import { buttons, concede, expectAccessible, fire, open, own, PHONE, press, sees } from "./browser.ts";
import { expectOnScreen, openAs } from "./page-support.ts";

const ADMIN_KEY = "the-operator-of-these-tests";
const url = await useServer({ ADMIN_KEY });
const api = new Battleship({ url });

async function claim(page, handle) {
  await page.getByLabel("Handle").fill(handle);
  await press(page, "Claim it");
  await sees(page, "Save your key");
}

async function register(handle) {
  return { handle, ...(await api.register({ handle })) };
}

test("a tournament is made, entered by hand and by a bot, and played to its standings", async () => {
  const organizer = await open(`${url}/tournament`);
  await claim(organizer, "Teacher");
  await organizer.getByRole("textbox", { name: "Name" }).fill("<b>Spring</b>");
  await organizer.getByLabel("Mode").selectOption("duel");
  await organizer.getByLabel("People that you expect").fill("2");
  await press(organizer, "Create it");
  const link = await organizer.getByLabel("Entrants open this link").inputValue();
  const [, id, invite] = /#id=(\w+)&invite=(\w+)$/.exec(link);

  const entrant = await open(link, PHONE);
  await press(entrant, "Join and play by hand");
  await claim(entrant, "Gus");
  const { me: bot } = await api.register({ handle: "robo", bot: true });
  await bot.tournament(id).join(invite);
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  void bot.play(firstUntried, { signal: stop.signal }).catch(() => {});
  for (const handle of ["Gus", "robo"]) await organizer.getByRole("link", { name: handle }).waitFor();
  await sees(organizer, "<b>Spring</b>");
  await press(organizer, "Start");

  await sees(organizer, "Watch now");
  // The key is still unsaved, and its card must not push the board off the screen.
  await sees(entrant, "Place your fleet");
  await expectOnScreen(entrant, own(entrant), entrant.getByRole("button", { name: "Ready" }));
  await press(entrant, "I have saved it");
  await press(entrant, "Ready");
  await fire(entrant, "A1");
  await press(entrant, "Concede");
  await press(entrant, "Really concede?");
  await entrant.getByRole("button", { name: "Next game" }).waitFor();
  expect(await buttons(entrant, "Rematch")).toBe(0);
  await press(entrant, "Ready");
  await fire(entrant, "A1");
  await concede(entrant);
  await sees(entrant, "This tournament is over. robo came first. Your place is 2 of 2.");
  await sees(organizer, "2 of 2 games played");
  await organizer.getByLabel("Show statistics").check();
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

test("on a phone, an entrant is told at the top that they were removed, or that it was stopped", async () => {
  const [host, ann, ben] = await Promise.all(["Host", "Ann", "Ben"].map(register));
  const { tournament, invite, client } = await host.me.createTournament({ name: "Cup", levels: ["easy"] });
  for (const { me } of [ann, ben]) await me.tournament(tournament.id).join(invite);
  const address = `${url}/tournament#id=${tournament.id}&invite=${invite}`;
  const [removed, stopped] = [await openAs(ann, address, PHONE), await openAs(ben, address, PHONE)];
  await client.start();
  for (const page of [removed, stopped]) {
    await sees(page, "Place your fleet");
    await page.getByRole("button", { name: "Leave" }).scrollIntoViewIfNeeded();
  }

  const expectNotice = async (page, words) => {
    await sees(page, words);
    await expect.poll(() => page.evaluate(() => scrollY)).toBe(0);
    await expectOnScreen(page, page.getByText(words));
  };
  await client.leave("Ann");
  await expectNotice(removed, "The organizer removed you");
  expect(await buttons(removed, "Come back")).toBe(0);
  await client.stop();
  await expectNotice(stopped, /it has no winner/);
});

test("a refusal to start goes when somebody enters, and a tournament stopped before its start ranks nobody", async () => {
  const [host, cal] = await Promise.all(["Boss", "Cal"].map(register));
  const { tournament, invite } = await host.me.createTournament({ name: "Short", levels: ["easy"] });
  const page = await openAs(host, `${url}/tournament#id=${tournament.id}`);
  expect(await page.getByLabel("A bot enters").inputValue()).toMatch(/^npx battleship bot /);
  await press(page, "Start");
  await sees(page, "There is no pair to play yet");
  await cal.me.tournament(tournament.id).join(invite);
  await page.getByText("There is no pair to play yet").waitFor({ state: "detached" });

  await press(page, "Stop");
  await press(page, "Really end it now?");
  await sees(page, "ended before any game was won");
  expect(await page.getByRole("cell").allTextContents()).toEqual([
    expect.stringContaining("Cal"),
    expect.stringContaining("Easy"),
  ]);
});

test("standings and profiles show places, draws and forfeits, and a deleted player is no link", async () => {
  const [ada, rude, gone] = await Promise.all(["Ada", "Rude", "Gone"].map(register));
  // One shot each sinks nothing, so every game that is played is drawn.
  const { tournament, invite, client } = await ada.me.createTournament({
    name: "Even",
    games: 2,
    rules: { shotLimit: 1 },
  });
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  for (const { me } of [ada, rude, gone]) await me.tournament(tournament.id).join(invite);
  await client.start();
  await gone.me.tournament(tournament.id).leave();
  for (const { me } of [ada, rude, gone]) void me.play(firstUntried, { signal: stop.signal }).catch(() => {});
  for await (const _ of client.follow({ statusOnly: true }));
  await fetch(`${url}/v1/players/Rude`, { method: "DELETE", headers: { Authorization: `Bearer ${ADMIN_KEY}` } });
  const names = async () => (await client.read()).tournament.standings.map(({ name }) => name);
  await expect.poll(names, { timeout: 10_000 }).toContain("Deleted player");

  const page = await open(`${url}/tournament#id=${tournament.id}`);
  const rows = page.getByRole("region", { name: "Standings" }).locator("tbody tr");
  await sees(page, "Ada and Deleted player shared first place");
  await page.getByLabel("Show statistics").check();
  expect(await rows.allTextContents()).toEqual([
    expect.stringMatching(/^1Ada 2 of 42 by forfeit2 drawn75.0%/),
    expect.stringMatching(/^1Deleted player 2 of 4/),
    expect.stringMatching(/^3Gone withdrawn0 of 4/),
  ]);
  // The 95% Wilson interval for 3 of 4 runs from 30.1% to 95.4%.
  const ends = await rows
    .first()
    .locator(".bar")
    .evaluate((bar) => {
      const { left, right } = getComputedStyle(bar, "::after");
      return [Number.parseFloat(left) / bar.clientWidth, 1 - Number.parseFloat(right) / bar.clientWidth];
    });
  expect(ends).toEqual([expect.closeTo(0.301, 1), expect.closeTo(0.954, 1)]);
  await sees(page, "drew with");
  expect(await page.getByRole("link", { name: /Deleted|Rude/ }).count()).toBe(0);

  await expect.poll(async () => JSON.stringify(await api.results("Ada")), { timeout: 10_000 }).not.toContain("Rude");
  await page.goto(`${url}/player#Ada`);
  await sees(page, "Drew against Deleted player");
  await page.goto(`${url}/player#Rude`);
  await sees(page, "There is no player called Rude");
});
