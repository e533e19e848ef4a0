import { expect, onTestFinished, test } from "vitest";
import { FLEET_CELLS } from "../support/examples.ts";
import { relayTo, useServer } from "../support/server.ts";
import { cell, enemy, expectAccessible, fire, headline, labels, open, own, PHONE, press, sees } from "./browser.ts";
import { changeRules } from "./page-support.ts";

const url = await useServer();
const HOSTILE = "<img src=x onerror=document.title=1>";
const focused = (page) => page.evaluate(() => document.activeElement.shadowRoot?.activeElement?.ariaLabel);

async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
}

test("a whole game against the computer, by keyboard alone", async () => {
  const page = await open(url);
  await page.getByLabel("Place my own ships").focus();
  await keys(page, "Space", "Enter");
  await sees(page, "Place your fleet");
  await expect.poll(() => focused(page)).toMatch(/^A1/);
  await keys(page, ...Array(9).fill("Shift+ArrowUp"), ...Array(9).fill("Shift+ArrowLeft"));
  await cell(own(page), "A1, Carrier, selected.*").waitFor();
  const before = await labels(own(page));
  await keys(page, "r");
  expect(await labels(own(page))).not.toEqual(before);
  // Shuffling clears any clash, so that Ready is the tab stop before Shuffle.
  await page.getByRole("button", { name: "Shuffle" }).press("Enter");
  await keys(page, "Shift+Tab", "Enter");
  await sees(page, "Your turn");
  expect(await focused(page)).toBe("A1, untried");

  const status = page.locator("battleship-game").getByRole("status");
  for (let shot = 0; (await status.textContent()).startsWith("Your turn"); shot++) {
    const at = (await focused(page)).split(",")[0];
    await keys(page, "Enter");
    await expect
      .poll(() => status.textContent(), { interval: 10, timeout: 10_000 })
      .toMatch(new RegExp(`You: ${at}, |is sunk`));
    expect(await focused(page)).toMatch(new RegExp(`^${at}, (miss|hit)`));
    await keys(page, ...(shot % 10 === 9 ? ["ArrowDown", "Home"] : ["ArrowRight"]));
  }
  expect(await enemy(page).locator("[tabindex='0']").count()).toBe(1);
  expect(await status.textContent()).toMatch(/win.*is sunk/);
  await sees(page, "Fair play: no ship moved");

  await page.getByRole("slider").press("Home");
  expect((await labels(enemy(page))).join()).not.toMatch(/hit|miss/);
  await page.getByRole("button", { name: "Next shot" }).press("Enter");
  expect((await labels(enemy(page))).filter((label) => /hit|miss/.test(label))).toEqual([expect.stringMatching(/^A1/)]);
});

test("two browsers play by invite, through a reload, a dropped connection and a rematch", async () => {
  const relay = await relayTo(url);
  onTestFinished(relay.close);
  const host = await open(url);
  await host.getByLabel("Your name").fill(HOSTILE);
  await press(host, "Invite a friend");
  const link = await host.getByLabel("Send this link").inputValue();
  expect(link).toMatch(/^[^?#]+#battleship=\w+&invite=\w+$/);

  const secondTab = await host.context().newPage();
  await secondTab.goto(link);
  await sees(secondTab, "Waiting for an opponent");
  await secondTab.close();

  const guest = await open(link.replace(url, relay.url), PHONE);
  await sees(guest, `${HOSTILE} invites you`);
  await expectAccessible(guest);
  expect(await host.getByText("Waiting for an opponent").count()).toBe(1);
  await guest.getByRole("textbox", { name: "Your name" }).fill("Bo");
  await press(guest, "Join the game");
  await press(guest, "Ready");
  expect(guest.url()).not.toContain("invite");

  await fire(host, "A1");
  await fire(guest, "B2");
  await guest.reload();
  await cell(enemy(guest), "B2, (hit|miss)").waitFor();

  relay.cut();
  await sees(guest, "Connection lost");
  await fire(host, "C3");
  relay.down = false;
  await cell(own(guest), "C3, (hit|miss)").waitFor();
  await guest.getByText("Connection lost").waitFor({ state: "detached" });

  const spectator = await open(link);
  await sees(spectator, "You are watching");
  expect(await spectator.locator(".ship").count()).toBe(0);

  await press(guest, "Concede");
  await press(guest, "Really concede?");
  await sees(host, "You win!");
  await sees(guest, `${HOSTILE} wins`);
  expect([await guest.locator("battleship-game img").count(), await guest.title()]).toEqual([0, "Battleship"]);
  await press(host, "Rematch");
  await press(guest, "Accept rematch");
  await press(guest, "Ready");
  await fire(guest, "D4");
  await cell(own(host), "D4, (hit|miss)").waitFor();
  await press(spectator, "Watch the rematch");
  await sees(spectator, /D4, (hit|miss)/);
});

test("a quick match pairs two strangers, shows the clock, and its rematch can be declined", async () => {
  const pages = [await open(url), await open(url)];
  for (const page of pages) {
    await press(page, "Quick match");
    await sees(page, /Finding an opponent|is aiming/);
  }
  await fire(pages[0], "A1");
  expect(await pages[1].getByRole("timer").textContent()).toMatch(/^(1:00|0:\d\d) left$/);
  await press(pages[0], "Concede");
  await press(pages[0], "Really concede?");
  await press(pages[0], "Rematch");
  await press(pages[1], "Decline");
  await sees(pages[0], "Player 2 declined the rematch");
  await sees(pages[1], "You declined the rematch");
});

test.each([
  ["a pointer", {}],
  ["touch", PHONE],
])("ships are placed by %s", async (_, device) => {
  const page = await open(url, device);
  await changeRules(page, { "Ship sizes": "3, 2" });
  await page.getByLabel("Place my own ships").check();
  await press(page, "Play the computer");
  const tap = (at) => cell(own(page), at)[device.hasTouch ? "tap" : "click"]();
  const cellsOf = async (ship) =>
    (await labels(own(page))).filter((label) => label.includes(ship)).map((label) => label.split(",")[0]);
  async function drag(from, to) {
    const [a, b] = await Promise.all(
      [from, to].map(async (at) => ({ ...(await cell(own(page), at).boundingBox()) })),
    ).then((boxes) => boxes.map(({ x, y }) => ({ x: x + 9, y: y + 9 })));
    if (!device.hasTouch) return cell(own(page), from).dragTo(cell(own(page), to));
    const input = await page.context().newCDPSession(page);
    for (const [type, touchPoints] of [
      ["touchStart", [a]],
      ["touchMove", [b]],
      ["touchEnd", []],
    ])
      await input.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  await sees(page, "Place your fleet");
  for (const [ship, corner] of [
    ["Ship 2", "J10"],
    ["Ship 1", "A1"],
  ]) {
    await drag((await cellsOf(ship))[0], corner);
    expect(await cellsOf(ship)).toContain(corner);
  }
  await tap("C4");
  if ((await cellsOf("Ship 1")).includes("C5")) await tap("C4");
  expect(await cellsOf("Ship 1")).toEqual(FLEET_CELLS[2]);
  await drag("E4", "J10");
  await sees(page, "Ship 1 is in the way of Ship 2");
  expect(await page.getByRole("button", { name: "Ready" }).isDisabled()).toBe(true);
  await tap("C4");
  await press(page, "Rotate");
  await press(page, "Ready");
  await sees(page, "Your turn");
  expect(await cellsOf("Ship 1")).toEqual(["C4", "C5", "C6"]);
});

test.each([
  ["light", {}],
  ["dark", {}],
  ["light", PHONE],
  ["dark", PHONE],
])("each phase passes axe and fits the screen (%s, %#)", async (colorScheme, device) => {
  const page = await open(url, { ...device, colorScheme });
  async function check(text) {
    await sees(page, text);
    await expectAccessible(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);
  }
  await check("Find their fleet");
  for (const option of ["Salvo", "Place my own ships", "Allow hints"]) await page.getByLabel(option).first().check();
  await page.getByLabel("Clock").selectOption({ label: "1 minute a move" });
  await press(page, "Play the computer");
  await check("Place your fleet");
  await press(page, "Ready");
  await sees(page, "pick 5 cells");
  for (const at of ["A1", "B2", "C3", "D4", "J10", "J10", "E5"]) await cell(enemy(page), at).click();
  await check("Fire 5 of 5");
  await press(page, "Fire 5 of 5");
  await cell(enemy(page), "E5, (hit|miss)").waitFor();
  await press(page, "Hint");
  await cell(enemy(page), "\\w+, untried, \\d+%, suggested").waitFor();
  await press(page, "Concede");
  await check("Really concede?");
  await press(page, "Really concede?");
  await check("Fair play:");
  await page.goto(`${url}/v1/problems#game_over`);
  await check("Problem types");
});

test("the pages have a policy that allows no other origin", async () => {
  for (const path of ["/", "/docs"]) {
    const policy = (await fetch(url + path)).headers.get("content-security-policy");
    expect(policy).toMatch(/^default-src 'none'; script-src 'self';/);
    expect(policy).not.toMatch(/http|\*|unsafe/);
  }
});

test("chunks whose names hold their hash are kept for good, and pages are not", async () => {
  const cacheOf = async (path) => (await fetch(url + path)).headers.get("cache-control") ?? "";
  for (const [script, chunk] of [
    ["/index.js", /\/chunks\/[\w-]+\.js/],
    ["/embed.js", /\/embed\/[\w-]+\.js/],
  ]) {
    expect(await cacheOf(chunk.exec(await (await fetch(url + script)).text())[0])).toContain("immutable");
    expect(await cacheOf(script)).not.toContain("immutable");
  }
  expect(await cacheOf("/")).not.toContain("immutable");
});

test("a whole game for two costs the Worker at most ten requests", async () => {
  const pages = [await open(url), await open(`${url}/icon.svg`)];
  const [host, guest] = pages;
  const requests = [];
  for (const page of pages) {
    page.on("request", (request) => request.url().includes("/v1/") && requests.push(request.url()));
    page.on("websocket", (socket) => requests.push(socket.url()));
  }
  await host.reload();
  await host.getByLabel("Duel").check();
  await press(host, "Invite a friend");
  await guest.goto(await host.getByLabel("Send this link").inputValue());
  await press(guest, "Join the game");
  await press(guest, "Ready");
  let moves = 0;
  for (; !/win/.test(await headline(pages[(moves + 1) % 2])); moves++) {
    const nth = Math.floor(moves / 2);
    await fire(pages[moves % 2], `${"ABCDE"[nth % 5]}${Math.floor(nth / 5) + 1}`);
  }
  for (const page of pages) await sees(page, "Fair play:");
  expect(moves).toBeGreaterThan(4);
  expect(requests.length, requests.join("\n")).toBeLessThanOrEqual(10);
});
