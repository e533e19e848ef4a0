// Finding somebody, playing them over days, and moving between games and devices.
import { expect, test } from "vitest";
import { useTestServer } from "../support/server.ts";
import {
  buttons,
  cell,
  concede,
  enemy,
  expectAccessible,
  fire,
  follow,
  gameIdOf,
  open,
  own,
  PHONE,
  press,
  sees,
} from "./browser.ts";
import { openAs } from "./page-support.ts";

const { url, api, advance } = await useTestServer();
const DAY = 86_400;
const hall = (page) => page.locator(".hall");
const rows = (page) => page.getByRole("region", { name: "Your games" }).getByRole("listitem");
const tab = async (page) => [await page.title(), await page.locator("link[rel=icon]").getAttribute("href")];

const setHidden = (page, value) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  }, value);

/** The page invites a guest, who joins through the API. */
async function invite(page, name) {
  await page.goto(url);
  await press(page, "Invite a friend");
  const [, id, invite] = /battleship=(\w+)&invite=(\w+)/.exec(await page.getByLabel("Send this link").inputValue());
  const { seat } = await api.join(id, { invite, name });
  await sees(page, "Your turn");
  return seat;
}

test("two strangers meet in the hall, play over days, and have a rematch", async () => {
  const [ann, bo] = [await open(url), await open(url, PHONE)];
  await ann.getByLabel("Your name").fill("Ann");
  await ann.getByLabel("Clock").selectOption({ label: "3 days a move" });
  await press(ann, "List an open game");
  await sees(hall(bo), "Classic · 3 days a move");
  await ann.goto("about:blank");
  await advance(2 * DAY);
  await bo.getByLabel("Your name").fill("Bo");
  await hall(bo).getByRole("button", { name: /Ann/ }).click();
  await press(bo, "Ready");
  await sees(bo, "Ann is aiming");
  await follow(bo, "Your games");
  await sees(rows(bo), "Their turn");
  expect(await tab(bo)).toEqual(["Battleship", "/icon.svg"]);
  await setHidden(bo, true);

  await advance(2 * DAY);
  await ann.goto(url);
  await sees(rows(ann), /time runs out in 2\d hours/);
  await follow(ann, "Your turn");
  await fire(ann, "A1");
  await expect.poll(() => tab(bo)).toEqual(["(1) Battleship", "/icon-turn.svg"]);
  await advance(2 * DAY);
  await setHidden(bo, false);
  await follow(bo, "Your turn");
  await fire(bo, "B2");
  await expect.poll(() => tab(ann)).toEqual(["Your turn · Battleship", "/icon-turn.svg"]);

  await advance(4 * DAY);
  await sees(bo, "Ann ran out of time");
  await press(ann, "Rematch");
  await press(bo, "Accept rematch");
  await press(bo, "Ready");
  await fire(bo, "C3");
  await cell(own(ann), "C3, (hit|miss)").waitFor();
});

test("a host who plays the computer meanwhile keeps their game in the hall, and is called to it", async () => {
  const { key } = await api.register({ handle: "Hal" });
  const page = await openAs({ handle: "Hal", key }, url);
  await press(page, "List a game");
  await follow(page, "Your games");
  await press(page, "Play the computer");
  await fire(page, "A1");
  await advance(30);
  const listed = (await api.hall().read()).waiting.find(({ player }) => player === "Hal");
  await api.join(listed.id, { invite: listed.invite, name: "Ivy" });
  await follow(page, "Next game: Ivy");
  await expect.poll(() => gameIdOf(page)).toBe(listed.id);
});

test("after a move, the page goes on to the next game that is waiting, unless it is told to stay", async () => {
  const page = await open(url);
  const bo = await invite(page, "Bo");
  const cy = await invite(page, "Cy");
  await page.getByRole("link", { name: "Next game: Bo" }).waitFor();
  await fire(page, "A1");
  await sees(page, "Going on to your game against Bo");
  await page.waitForURL(`**/#battleship=${bo.id}`);

  await cy.fire("A1");
  await page.getByRole("link", { name: "Next game: Cy" }).waitFor();
  await page.clock.install();
  await fire(page, "B2");
  await press(page, "Stay here");
  await page.clock.runFor(5000);
  expect(gameIdOf(page)).toBe(bo.id);
});

test("a link carries a seat to another device, and never replaces a seat that is there", async () => {
  const page = await open(url);
  const bo = await invite(page, "Bo");
  expect(await page.getByLabel("Link to your seat").count()).toBe(0);
  await page.getByText("Continue on another device").click();
  await sees(page, "send it to nobody else");
  await page.getByRole("img", { name: "QR code of the link to your seat" }).locator("path[d]").waitFor();
  await expectAccessible(page);

  const phone = await open(await page.getByRole("textbox", { name: "Link to your seat" }).inputValue(), PHONE);
  await fire(phone, "D4");
  await cell(enemy(page), "D4, (hit|miss)").waitFor();
  expect(phone.url()).toBe(`${url}/#battleship=${bo.id}`);

  for (const [token, words] of [
    ["cut-short", "This link holds no seat"],
    [bo.token, "has another seat in this game"],
  ]) {
    await phone.goto(`${url}/#battleship=${bo.id}&token=${token}`);
    await sees(phone.getByRole("alert"), words);
    await cell(enemy(phone), "D4, (hit|miss)").waitFor();
  }
});

test("two people share a device, and neither is shown the other's fleet", async () => {
  const page = await open(url, PHONE);
  const passTo = async (name) => {
    await press(page, `Pass the device to ${name}`);
    await page.getByRole("heading", { name: `Pass the device to ${name}` }).waitFor();
    expect(await page.getByRole("grid").count()).toBe(0);
    await press(page, `I am ${name}`);
  };
  const fleet = () =>
    own(page)
      .getByRole("gridcell", { name: /Carrier|Battleship/ })
      .evaluateAll((cells) => cells.map((each) => each.ariaLabel.split(",")[0]));
  await page.getByLabel("Place my own ships").check();
  await press(page, "Two at this device");
  await press(page, "I am Player 1");
  await press(page, "Shuffle");
  const first = await fleet();
  await press(page, "Ready");
  await passTo("Player 2");
  await sees(page, "Place your fleet");
  expect(await fleet()).not.toEqual(first);
  await press(page, "Ready");
  await passTo("Player 1");
  await fire(page, "A1");
  expect(await fleet()).toEqual(first);

  await follow(page, "Your games");
  await sees(rows(page), "Two at this device");
  expect(await page.title()).toBe("Battleship");
  await follow(page, "Play on");
  await page.getByRole("button", { name: "I am Player 2" }).waitFor();
  await expectAccessible(page);
  await press(page, "I am Player 2");
  await cell(own(page), "A1, .*(hit|miss)").waitFor();
  await concede(page);
  await sees(page, "Player 1 wins");
  expect(await buttons(page, "Rematch")).toBe(0);
});

test("when nobody takes a rated listed game, the computer's game in its place is neither", async () => {
  const { key } = await api.register({ handle: "Kim" });
  const page = await openAs({ handle: "Kim", key }, url);
  await page.getByLabel("Rated").check();
  await press(page, "List an open game");
  await sees(page, "Waiting");
  await advance(700);
  await sees(page, "Nobody came");
  await page.getByRole("button", { name: /computer/ }).click();
  await sees(page, "Your turn");
  expect((await api.game(gameIdOf(page)).read()).game).toMatchObject({
    opponent: "computer",
    listed: false,
    rated: false,
  });
});
