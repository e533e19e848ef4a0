import { expect, test } from "vitest";
import { useServer } from "../support/server.ts";
import { element, useBlog } from "./blog.ts";
import { cell, enemy, expectAccessible, fire, open, PHONE, press, sees, TALL } from "./browser.ts";

const url = await useServer();
const { embed, publish } = await useBlog(url);

test("two lines on another origin are a whole game, which a reload resumes", async () => {
  const page = await embed('<battleship-game preset="classic" level="hard"></battleship-game>');
  await press(page, "Ready");
  await fire(page, "B7");
  await page.reload();
  await fire(page, "A7");
  await cell(enemy(page), "B7, (hit|miss)").click();
  await sees(page, "B7 is known already");
  await expectAccessible(page);

  await page.evaluate(() => {
    globalThis.heard = [];
    for (const type of ["battleship-shot", "battleship-end", "battleship-start"])
      addEventListener(type, ({ detail }) => heard.push({ ...detail, type }));
  });
  await fire(page, "C7");
  await press(page, "Concede");
  await press(page, "Really concede?");
  await sees(page, "Fair play");
  await press(page, "New game");
  await sees(page, "Place your fleet");
  expect(await page.evaluate(() => heard)).toMatchObject([
    { type: "battleship-shot", seat: 0, at: "C7" },
    { type: "battleship-shot", seat: 1 },
    { type: "battleship-end", winner: 1, reason: "conceded" },
    { type: "battleship-start", game: { level: "hard" } },
  ]);
});

test("every preset runs on one page, each with a game of its own", async () => {
  const presets = ["classic", "salvo", "sea-battle", "duel", "ten-turns", "practice", "streak"];
  const page = await embed(
    presets
      .map((preset) => `<battleship-game id="${preset}" preset="${preset}" fleet="random"></battleship-game>`)
      .join(""),
    TALL,
  );
  const game = (preset) => page.locator(`#${preset}`);
  await fire(game("ten-turns"), "A1");
  await sees(game("ten-turns"), "9 shots left");
  await press(game("practice"), "Cheat");
  await game("practice").locator(".ship").first().waitFor();
  await page.reload();
  for (const preset of presets.slice(0, -1)) await sees(game(preset), "Your turn");
  await sees(game("ten-turns"), "9 shots left");
  expect(await page.locator(".hit, .miss").count()).toBe(1);

  const guest = await open(await game("streak").getByLabel("Send this link").inputValue());
  await press(guest.locator("#streak"), "Join the game");
  await sees(game("streak"), "Your turn");
});

test("the next shot is taken as soon as a result shows, even if its reply is slow", async () => {
  const page = await embed("");
  // With no socket, each shot's events come by long poll, and its own reply never does.
  await page.routeWebSocket(/socket/, (socket) => socket.close());
  await page.route("**/shots", (route) => route.fetch());
  await page.goto(publish('<battleship-game preset="ten-turns"></battleship-game>'));
  for (const at of ["A1", "B1"]) await fire(page, at);
  await sees(page, "8 shots left");
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("a bad attribute is explained, and changing it starts a game", async () => {
  const page = await embed('<battleship-game preset="chess"></battleship-game>');
  await sees(page, '"preset" must be one of classic');
  await page.evaluate(() => document.querySelector("battleship-game").setAttribute("preset", "Ten Turns"));
  await sees(page, "10 shots left");
});

test("a quick match waits for a click, and a clock that runs out ends a game", async () => {
  const page = await embed(
    `<battleship-game match="blog"></battleship-game><battleship-game fleet="random" rules='{"turnSeconds": 1}'></battleship-game>`,
    TALL,
  );
  await sees(page, "You ran out of time");
  await press(page, "Find an opponent");
  await sees(page, "Finding an opponent");
  await press(page, "Stop");
  await sees(page, "Search again");
});

test("the largest board scrolls inside a phone's screen, and takes the page's colours", async () => {
  const page = await embed(
    `<battleship-game fleet="random" rules='{"rows": 26, "cols": 26, "ships": 40}'></battleship-game>`,
    PHONE,
  );
  await fire(page, "Z26");
  expect((await page.locator("[part=status]").boundingBox()).y).toBeGreaterThanOrEqual(0);
  expect((await page.locator(".panel").boundingBox()).y).toBeLessThan(PHONE.viewport.height);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await page.evaluate(() => document.body.style.setProperty("--battleship-ship", "rgb(1, 2, 3)"));
  expect(
    await page
      .locator(".ship:not(.sunk) .hull")
      .first()
      .evaluate((hull) => getComputedStyle(hull).fill),
  ).toBe("rgb(1, 2, 3)");
});

test("client.js works from another origin", async () => {
  const page = await embed("");
  const result = await page.evaluate(`import("${url}/client.js").then(async ({ Battleship }) => {
    const { seat } = await new Battleship({ url: "${url}" }).create();
    for await (const { events } of seat.follow()) {
      if (events.length > 0) return events[0].at;
      await seat.fire("b7");
    }
  })`);
  expect(result).toBe("B7");
});

test.each(["", 'fleet="random"'])(
  "conceding by keyboard leaves the focus in the element, with %j",
  async (attributes) => {
    const page = await embed(element(attributes));
    await page.getByRole("button", { name: "Concede" }).press("Enter");
    for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
    await sees(page, "You conceded");
    expect(await page.evaluate(() => document.activeElement.localName)).toBe("battleship-game");
  },
);

test.each(["light", "dark"])("a wreck stands out from the sea in the %s scheme", async (colorScheme) => {
  const page = await embed(element(`preset="practice" fleet='{"Ship 1": "A1"}' rules='{"ships": [1, 2]}'`), {
    colorScheme,
  });
  await fire(page, "A1");
  const [wreck, sea] = await page.locator(".sea .sunk .hull").evaluate((hull) => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    const luminanceOf = (color) => {
      hull.style.color = color;
      canvas.fillStyle = getComputedStyle(hull).color;
      canvas.fillRect(0, 0, 1, 1);
      const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map((value) => (value / 255) ** 2.2);
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    };
    return [luminanceOf(getComputedStyle(hull).fill), luminanceOf("var(--sea)")];
  });
  expect(Math.max(wreck / sea, sea / wreck)).toBeGreaterThan(3);
});
