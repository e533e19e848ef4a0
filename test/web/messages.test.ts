// People are told what is happening.
import { expect, test } from "vitest";
import { Battleship } from "../../src/client/node.ts";
import { FLEET, FLEET_CELLS } from "../support/examples.ts";
import { useServer } from "../support/server.ts";
import { element, useBlog } from "./blog.ts";
import { buttons, cell, concede, enemy, fire, headline, open, own, press, sees, twoAtPlay } from "./browser.ts";

const url = await useServer();
const membersOnly = await useServer({ CREATE_KEY: "a key for members only" });
const api = new Battleship({ url });
const { embed, publish } = await useBlog(url);

/** A page with the first shot at a known fleet, and the other seat. */
async function against(request) {
  const { game, invite, seat } = await api.create({ opponent: "human", first: 1, fleet: FLEET, ...request });
  const page = await open(`${publish(element('fleet="random"'))}#battleship=${game.id}&invite=${invite}`);
  await press(page, "Join the game");
  return { page, seat };
}

test("the tab's title calls whoever is to fire, and both hear of an offer and its withdrawal", async () => {
  const { host, guest } = await twoAtPlay(url);
  await expect.poll(() => host.title()).toBe("Your turn · Battleship");
  await expect.poll(() => guest.title()).toBe("Battleship");
  await concede(guest);
  await press(host, "Rematch");
  await sees(guest, "Player 1 offers a rematch");
  await press(host, "Withdraw the offer");
  await sees(host, "You withdrew the rematch");
  await sees(guest, "Player 1 withdrew the rematch");
  expect(await buttons(guest, "Accept rematch")).toBe(0);
});

test("a host who is placing hears of the guest, and whoever joins second can watch", async () => {
  const host = await embed(element('opponent="human" name="Hosty" preset="sea-battle"'));
  await sees(host, "Ships may not touch");
  const link = await host.getByLabel("Send this link").inputValue();
  await sees(await open(link.replace(/&invite=\w+/, "")), "is not the invite");
  const [first, second] = [await open(link), await open(link)];
  expect(await first.getByLabel("Your name").inputValue()).toBe("");
  await first.getByLabel("Your name").fill("Bo");
  await sees(second, "Hosty invites you");
  await sees(second, "Sea battle, with 10 ships");
  await press(first, "Join the game");
  await sees(host, "Bo is here");
  await sees(second, "Somebody else has taken the seat");
  await sees(second, "You are watching");
  expect(await buttons(second, "Join the game")).toBe(0);
});

test("a whole streak is told, a wreck is marked, and a replay's headline follows its step", async () => {
  const { page, seat } = await against({ preset: "streak" });
  for (const at of [...FLEET_CELLS[4], "A2"]) await fire(page, at);
  await sees(page, /I10, hit; J10, .*Patrol Boat.*; A2, hit/);
  await cell(enemy(page), "I10, hit, .*sunk").waitFor();
  expect(await cell(enemy(page), "A2").getAttribute("aria-label")).not.toMatch(/sunk/);

  await seat.concede();
  await sees(page, "Fair play:");
  await sees(page.locator("[part=review]"), /You: too few shots to judge. 3 hits/);
  await page.getByRole("slider").press("Home");
  expect(await headline(page)).toBe("Before the first shot");
  await press(page, "Next shot");
  expect(await headline(page)).toBe("You: I10, hit");
  await sees(page, /I10 had a \d+% chance\. The best was [EF][56]/);
  await cell(enemy(page), "[EF][56], untried, \\d+%, suggested").waitFor();
});

test("a dimmed Fire does nothing", async () => {
  const { page, seat } = await against({ preset: "salvo" });
  await cell(enemy(page), "A1").click();
  const words = await page.getByRole("status").textContent();
  const { version } = (await seat.read()).game;
  await page.getByRole("button", { name: "Fire 1 of 5" }).click({ force: true });
  await cell(enemy(page), "A3").click();
  await sees(page, "Fire 2 of 5");
  expect([await page.getByRole("status").textContent(), (await seat.read()).game.version]).toEqual([words, version]);
});

test("a server with a create key offers visitors nothing that it would refuse", async () => {
  const home = await open(membersOnly);
  await sees(home, "Only members can start games");
  expect(await buttons(home, "Play the computer")).toBe(0);
  const page = await embed(element(`api="${membersOnly}"`));
  await sees(page, "does not let visitors start games");
  expect(await page.getByRole("button").count()).toBe(0);
});

test("with storage blocked a game plays, and says that a reload loses the seat", async () => {
  const page = await embed("");
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied.", "SecurityError");
      },
    }),
  );
  await page.goto(publish(element('fleet="random"')));
  await fire(page, "A1");
  await sees(page, "a reload loses your seat");
});

test("keys move a ship that was picked by its button, and the edge does not turn it", async () => {
  const page = await embed(element());
  await press(page, "Battleship");
  const [, direction] = /Battleship at \w+, (\w+)/.exec(await page.getByRole("status").textContent());
  for (const key of ["ArrowUp", "ArrowLeft"]) for (let step = 0; step < 12; step++) await page.keyboard.press(key);
  const ends = direction === "vertical" ? ["A1", "A4"] : ["A1", "D1"];
  for (const at of ends) await cell(own(page), `${at}, .*Battleship.*`).waitFor();
});

test("a clock's tick changes the clock alone", async () => {
  const page = await embed(element(`fleet="random" rules='{"turnSeconds": 60}'`));
  await sees(page, "0:59 left");
  const changed = await page.evaluate(async () => {
    const places = new Set();
    new MutationObserver((changes) => {
      for (const { target } of changes) places.add((target.closest ? target : target.parentElement).role);
    }).observe(document.querySelector("battleship-game").shadowRoot, {
      subtree: true,
      childList: true,
      characterData: true,
      attributes: true,
    });
    await new Promise((resolve) => setTimeout(resolve, 1600));
    return [...places];
  });
  expect(changed).toEqual(["timer"]);
});
