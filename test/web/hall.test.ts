import { expect, test } from "vitest";
import { Battleship } from "../../src/client/node.ts";
import { useServer } from "../support/server.ts";
import { expectAccessible, follow, open, PHONE, press, sees } from "./browser.ts";

const url = await useServer();
const api = new Battleship({ url });
const list = (name) => api.create({ opponent: "human", listed: true, name, rules: { turnSeconds: 86_400 } });

test("the hall is live, one click takes a seat, and whoever was too slow is told and sees the rest", async () => {
  const [quick, slow] = [await open(url, PHONE), await open(url)];
  await sees(quick, "Nobody is waiting for a game just now.");
  await quick.getByRole("button", { name: "Play the computer meanwhile" }).waitFor();
  await list("<b>Zoë</b>");
  await list("Ann");
  await sees(quick, "Classic · 1 day a move");
  await expectAccessible(quick);

  // The slow visitor's request is held on its way until the seat has gone.
  let release = () => {};
  const held = new Promise((resolve) => (release = resolve));
  await slow.route("**/join", (route) => held.then(() => route.continue()));
  await press(slow, "Join <b>Zoë</b>");
  await press(quick, "Join <b>Zoë</b>");
  await sees(quick, "Place your fleet");
  release();
  await sees(slow, "Somebody else was quicker");
  expect(await slow.getByRole("button", { name: /^Join / }).count()).toBe(1);
  await slow.getByRole("link", { name: /^<b>Zoë<\/b> against/ }).waitFor();
});

test("a visitor lists a game, and is not offered their own seat", async () => {
  const page = await open(url);
  await press(page, "List an open game");
  await page.waitForURL(/battleship=/);
  const address = page.url();
  await page.goto(url);
  await follow(page, "Your game");
  expect(address).toContain(page.url());
});
