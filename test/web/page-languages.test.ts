import { expect, test } from "vitest";
import arabic from "../../src/web/language/translations/ar.ts";
import german from "../../src/web/language/translations/de.ts";
import { useTestServer } from "../support/server.ts";
import { open, phone, press, sees } from "./browser.ts";
import { expectTranslatedAndWhole, MADE_UP } from "./made-up-language.ts";
import { openAs } from "./page-support.ts";

const { url, api } = await useTestServer();
const language = (page) => page.evaluate(() => [document.documentElement.lang, document.dir]);

test("the site speaks the browser's language, with no English first, until another is chosen", async () => {
  const page = await open(`${url}/icon.svg`, { locale: "de-AT" });
  await page.addInitScript(() => {
    new MutationObserver(() => {
      globalThis.firstHeadline ??= document.querySelector("h2")?.textContent;
    }).observe(document, { childList: true, subtree: true });
  });
  await page.goto(url);
  await press(page, german["menu.computer"]);
  await sees(page, german["turn.yours"]);
  expect(await page.evaluate(() => globalThis.firstHeadline)).toBe(german["menu.headline"]);
  expect(await language(page)).toEqual(["de-AT", "ltr"]);

  await page.getByLabel(german["site.language"]).selectOption("ar");
  await sees(page, arabic["turn.yours"]);
  await page.goto(`${url}/leaderboard`);
  await sees(page, arabic["ranks.title"]);
  expect(await language(page)).toEqual(["ar", "rtl"]);
});

test.each([
  ["a language that we lack", "fr-FR"],
  ["a translation that does not arrive", "ar"],
])("%s gives English", async (_, locale) => {
  const page = await open(`${url}/icon.svg`, { locale });
  await page.route("**/chunks/ar-*", (route) => route.abort());
  await page.goto(url);
  await sees(page, "Find their fleet");
  expect(await language(page)).toEqual(["en", "ltr"]);
});

test("in a longer language, no page has English left in it or overflows at 320 px", async () => {
  const ada = { handle: "Ada", ...(await api.register({ handle: "Ada" })) };
  const bob = await api.register({ handle: "Bob" });
  await (await ada.me.create({ rated: true })).seat.concede();
  await bob.me.create({ opponent: "human", challenge: "Ada", rated: true });
  await bob.me.create({ opponent: "human", listed: true, rules: { turnSeconds: 86_400 } });
  await ada.me.createTournament({ name: "Ada" });
  const page = await openAs(ada, `${url}/icon.svg`, { ...phone(320, 640), locale: "ru" });
  const body = `export default ${JSON.stringify(MADE_UP)}`;
  await page.route("**/chunks/ru-*", (route) => route.fulfill({ contentType: "text/javascript", body }));
  const check = async (key) => {
    await sees(page.getByRole("main"), MADE_UP[key].split("{")[0]);
    await expectTranslatedAndWhole(page.locator("body > div"), /^(@?(Ada|Bob)\W*|English|Español|Português|Deutsch)$/);
  };

  await page.goto(url);
  await sees(page, MADE_UP["hall.join"]);
  await page.locator(".mode-picker > button").click();
  await page.getByText(MADE_UP["form.title"]).click();
  await press(page, MADE_UP["form.addShape"]);
  await check("games.accept");
  await press(page, MADE_UP["menu.shared"]);
  await check("shared.hidden");
  for (const [path, key] of [
    ["/account", "account.deleteStops"],
    ["/player", "profile.export"],
    ["/player#Bob", "block.block"],
    ["/leaderboard", "ranks.empty"],
    ["/puzzle", "daily.unplayed"],
    ["/tournament", "cup.title"],
  ]) {
    await page.goto(url + path);
    await check(key);
  }
  await page.evaluate(() => localStorage.removeItem("battleship account"));
  await page.goto(`${url}/account`);
  await check("account.claim");
});
