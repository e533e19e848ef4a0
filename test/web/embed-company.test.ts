// Two people in the element: presence, phrases, rematches and their score, and the sounds of their game.
import jsQR from "jsqr";
import { expect, test } from "vitest";
import { FLEET } from "../support/examples.ts";
import { useTestServer } from "../support/server.ts";
import { element, useBlog } from "./blog.ts";
import { buttons, expectAccessible, fire, open, press, sees } from "./browser.ts";

const { url, api, advance } = await useTestServer();
const { embed, publish } = await useBlog(url);

/** A page with the first shot at Ann, and Ann's seat. */
async function againstAnn(attributes = "", options = {}) {
  const { game, invite, seat } = await api.create({ opponent: "human", name: "Ann", first: 1, fleet: FLEET });
  const address = publish(element(`fleet="random" ${attributes}`));
  const page = await open(`${address}#battleship=${game.id}&invite=${invite}`, options);
  await press(page, "Join the game");
  await sees(page, "Your turn");
  return { page, seat };
}

test("the opponent is here or away, watchers are counted, and phrases are one tap and can be muted", async () => {
  const { page, seat } = await againstAnn();
  await sees(page, "Ann is away");
  const leave = new AbortController();
  for (const client of [seat, api.game(seat.id)]) await client.follow({ signal: leave.signal }).next();
  for (const words of ["Ann is here", "1 person watching"]) await sees(page, words);
  leave.abort();
  await sees(page, "Ann is away");

  await seat.say("good-luck");
  await sees(page.getByRole("status"), "Ann: “Good luck!”");
  await fire(page, "A1");
  await press(page, "Thanks!");
  const log = page.locator("[part=log] li");
  await expect.poll(() => log.allTextContents()).toEqual(["You: “Thanks!”", "1You: A1, miss.", "Ann: “Good luck!”"]);
  await expectAccessible(page);
  await press(page, "Mute");
  await seat.say("oops");
  await page.reload();
  await expect.poll(() => log.allTextContents()).toEqual(["1You: A1, miss."]);
  expect([await buttons(page, "Thanks!"), await page.getByText("Oops").count()]).toEqual([0, 0]);
});

test("a rematch can be offered again after a refusal, and the score runs on through a reload", async () => {
  const { page, seat } = await againstAnn();
  await seat.concede();
  await press(page, "Rematch");
  await sees(page, "You have offered Ann a rematch");
  await api.game((await seat.read()).game.rematch, seat.token).cancel();
  await sees(page, "Ann declined the rematch");
  await press(page, "Rematch");
  await sees(page, "You have offered Ann a rematch");
  const second = await seat.rematch();
  await sees(page, "Games won: you 1, Ann 0");
  await second.seat.concede();
  await sees(page, "Games won: you 2, Ann 0");
  const third = await second.seat.rematch();
  await press(page, "Accept rematch");
  await press(page, "Concede");
  await press(page, "Really concede?");
  await sees(page, "You conceded");
  await page.reload();
  await sees(page, "Games won: you 2, Ann 1");
  await sees(await embed(element(`game="${third.game.id}"`)), "Games won: Ann 1, Player 2 2");
});

test("an invite's QR code holds its link, and whoever waits in vain is offered the computer", async () => {
  const page = await embed(element(`opponent="human" fleet="random" rules='{"rows": 8}'`));
  await page.getByText("The invite as a QR code").click();
  const { data, size } = await page.getByRole("img").evaluate((svg) => {
    const size = svg.viewBox.baseVal.width * 4;
    const canvas = new OffscreenCanvas(size, size).getContext("2d");
    canvas.fillStyle = "white";
    canvas.fillRect(0, 0, size, size);
    canvas.fillStyle = getComputedStyle(svg.firstChild).fill;
    canvas.scale(4, 4);
    canvas.fill(new Path2D(svg.firstChild.getAttribute("d")));
    return { data: canvas.getImageData(0, 0, size, size).data, size };
  });
  expect(jsQR(data, size, size).data).toBe(await page.getByLabel("Send this link").inputValue());

  const seeker = await embed(element(`match fleet="random" rules='{"rows": 8}'`));
  await press(seeker, "Find an opponent");
  await sees(seeker, "Finding an opponent");
  await advance(3600);
  await sees(seeker, "Nobody came");
  await press(seeker, "Play the computer instead");
  await fire(seeker, "A1");
  expect(await seeker.getByRole("gridcell").count()).toBe(2 * 80);
});

test("the element is silent unless asked, its switch is remembered, and an enemy's shot moves unless motion is reduced", async () => {
  const { page, seat } = await againstAnn("", { reducedMotion: "no-preference" });
  await page.evaluate(() => {
    const { start } = OscillatorNode.prototype;
    globalThis.notes = 0;
    OscillatorNode.prototype.start = function (time) {
      globalThis.notes++;
      start.call(this, time);
    };
  });
  const notes = () => page.evaluate(() => globalThis.notes);
  const motion = () => page.locator(".own .last").evaluate((cell) => getComputedStyle(cell).animationName);
  await fire(page, "A1");
  await page.evaluate(() => (document.querySelector("battleship-game").sound = true));
  await page.getByRole("button", { name: "Sound", pressed: true }).waitFor();
  expect(await notes()).toBe(0);
  await seat.fire("A1");
  await expect.poll(notes).toBeGreaterThan(2);
  expect(await motion()).toBe("splash");
  await page.emulateMedia({ reducedMotion: "reduce" });
  expect(await motion()).toBe("none");

  await press(page, "Sound");
  const before = await notes();
  await fire(page, "B1");
  expect(await notes()).toBe(before);
  await page.goto(publish(element("sound")));
  await page.getByRole("button", { name: "Sound", pressed: false }).waitFor();
});
