// The element in other languages.
import { expect, test } from "vitest";
import { untriedCells } from "../../src/domain/board/grid.ts";
import { loadTranslation } from "../../src/web/language/load-translation.ts";
import { codeBlock } from "../support/docs.ts";
import { useTestServer } from "../support/server.ts";
import { element, useBlog } from "./blog.ts";
import { cell, open, phone, press, sees } from "./browser.ts";
import { expectTranslatedAndWhole, MADE_UP } from "./made-up-language.ts";

const { url, api } = await useTestServer();
const { embed, publish } = await useBlog(url);
const target = (page) => page.getByRole("grid").first();

test("it follows the nearest lang with no English first, and a page's own strings win", async () => {
  const [de, pt] = await Promise.all(["de", "pt"].map((language) => loadTranslation(language)));
  const page = await embed("");
  await page.addInitScript(() => {
    const { attachShadow } = Element.prototype;
    globalThis.shown = "";
    Element.prototype.attachShadow = function (options) {
      const root = attachShadow.call(this, options);
      new MutationObserver(() => (shown += root.textContent)).observe(root, { subtree: true, childList: true });
      return root;
    };
  });
  await page.goto(publish(`<div lang="de-AT">${element('preset="duel"')}</div>`));
  await press(page, de["placing.ready"]);
  await sees(page, de["turn.yours"]);
  const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  expect(loaded.flatMap((name) => /embed\/(\w\w-[a-z]+)-/.exec(name)?.[1] ?? [])).toEqual(["de-first"]);
  for (const key of ["concede", "reallyConcede"]) await press(page, de[key]);
  await sees(page, de["end.conceded.yours"]);
  expect(await page.evaluate(() => shown)).not.toMatch(/Setting sail|Place your|Your turn|wins|You conceded/);

  await page.evaluate(codeBlock("docs/embed.md", "js", ".strings"));
  await page.evaluate(() => (document.querySelector("div").lang = "pt-PT"));
  await sees(page, pt["end.conceded.yours"]);
  await sees(page, "Noch eine Runde");
  await page.evaluate(() => (document.querySelector("battleship-game").lang = "fr"));
  await sees(page, "You conceded.");
});

test("in Russian the labels, the log and what a screen reader says agree, and the API's cells stay as they are", async () => {
  const page = await embed(element('lang="ru" fleet="random"'));
  const shot = page.evaluate(
    () => new Promise((resolve) => addEventListener("battleship-shot", ({ detail }) => resolve(detail.at))),
  );
  await cell(target(page), "К10").click();
  await sees(page.locator("[part=log]"), "К10");
  expect([await shot, await page.locator(".letters").first().textContent()]).toEqual(["J10", "АБВГДЕЖЗИК"]);
});

test("in a made-up, longer language nothing is left in English, and nothing overflows at 320 px", async () => {
  const page = await open(publish(""), phone(320, 640));
  const say = (key) => MADE_UP[key].split("{")[0].trim();
  const show = (attributes, hash = "") =>
    page.evaluate(
      ([values, fragment]) => {
        history.replaceState(null, "", `#${fragment}`);
        document
          .querySelector("main")
          .replaceChildren(Object.assign(document.createElement("battleship-game"), values));
      },
      [{ lang: "ru", strings: MADE_UP, ...attributes }, hash],
    );
  const check = async (key) => {
    await sees(page, say(key));
    await expectTranslatedAndWhole(page.locator("battleship-game"));
  };

  const rules = { turnSeconds: 600, shotLimit: 50 };
  const ann = await api.create({ opponent: "human", name: "Аня", preset: "paper-salvo", first: 1, rules });
  await show({ sound: "off" }, `battleship=${ann.game.id}&invite=${ann.invite}`);
  await check("invite.join");
  await press(page, say("invite.join"));
  await check("placing.headline");
  await press(page, say("placing.ready"));
  await check("rules.below");
  for (let row = 1; row <= 7; row++) await cell(target(page), `А${row}`).click();
  await page.locator(".fire").click();
  await ann.seat.say("good-luck");
  await check("notepad.title");
  await ann.seat.concede();
  await check("review.honest");
  await press(page, say("replay.previous"));
  await check("replay.step");

  await show({ opponent: "human", preset: "planes" });
  await check("invite.send");
  await show({ match: true });
  await check("match.find");
  await show({ game: "0".repeat(64) });
  await check("error.not_found");

  await show({ puzzle: "1", preset: "duel" });
  await check("puzzle.date");
  let { game, seat } = await api.create({ puzzle: "1", preset: "duel" });
  while (game.status === "playing") ({ game } = await seat.fire(untriedCells(game.seats[1].board.grid)[0]));
  await show({ game: game.id, token: seat.token });
  await check("puzzle.scores");
});
