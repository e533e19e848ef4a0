import { readFileSync } from "node:fs";
import jsQR from "jsqr";
import { expect, onTestFinished, test } from "vitest";
import { Battleship } from "../../src/client/node.ts";
import { firstUntried, times } from "../support/examples.ts";
import { relayTo, useServer } from "../support/server.ts";
import { expectAccessible, open, PHONE, press, sees } from "./browser.ts";
import { openAs } from "./page-support.ts";

const url = await useServer();
const api = new Battleship({ url });
const register = async (handle) => ({ handle, ...(await api.register({ handle })) });
const PROJECTOR = { viewport: { width: 1920, height: 1080 } };

/** Reads the code as a camera would, from its pixels. */
async function scan(code) {
  await code.locator("path[d]").waitFor();
  const pixels = await code.evaluate((svg) => {
    const pen = new OffscreenCanvas(300, 300).getContext("2d");
    pen.fillStyle = "#fff";
    pen.fillRect(0, 0, 300, 300);
    pen.scale(300 / svg.viewBox.baseVal.width, 300 / svg.viewBox.baseVal.width);
    pen.fillStyle = "#000";
    pen.fill(new Path2D(svg.querySelector("path").getAttribute("d")));
    return pen.getImageData(0, 0, 300, 300).data.join();
  });
  return jsQR(Uint8ClampedArray.from(pixels.split(",")), 300, 300).data;
}

test("a teacher is led to a knockout, and an entrant on a phone always knows what is next", async () => {
  const [teacher, ann, ...bots] = await Promise.all(["Teacher", "Ann", "bot1", "bot2"].map(register));
  // A loss makes these two the lower seeds, so that Ann has the bye.
  for (const { me } of bots) await (await me.create({ preset: "duel", rated: true })).seat.concede();
  const organizer = await openAs(teacher, `${url}/tournament`);
  await organizer.getByRole("textbox", { name: "Name" }).fill("Lesson");
  await organizer.getByLabel("People that you expect").fill("24");
  await organizer.getByLabel("Format").selectOption("round-robin");
  await organizer.getByLabel("Games for each pair").fill("2");
  await sees(
    organizer,
    "Each person plays 46 games. By hand, that takes about 5 hours. That is more time than you have.",
  );
  await press(organizer, "Use a knockout of 1 game a pair");
  await sees(organizer, "Each person plays from 1 to 5 games.");
  await organizer.getByLabel("Mode").selectOption("duel");
  await organizer.getByLabel("Format").selectOption("knockout");
  await organizer.getByLabel("Games for each pair").fill("1");
  await press(organizer, "Create it");

  const link = await scan(organizer.getByRole("img", { name: "The invitation as a QR code" }));
  const [, id, invite] = /#id=(\w+)&invite=(\w+)$/.exec(link);
  await sees(organizer, "The address of this page only lets people watch");
  await sees(await open(organizer.url()), "This link only lets you watch");
  const entrant = await openAs(ann, link, PHONE);
  await press(entrant, "Join and play by hand");
  await sees(entrant, "You are in.");
  for (const { me } of bots) await me.tournament(id).join(invite);
  await sees(organizer, "Entrants: 3");
  await press(organizer, "Start");
  await sees(entrant, /You have a bye\. Next you play the winner of bot. against bot./);
  await sees(await open(link), "This tournament has started, so nobody else can enter");

  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  for (const { me } of bots) void me.play(firstUntried, { signal: stop.signal }).catch(() => {});
  await sees(entrant, /You play bot./);
  await press(entrant, "Leave");
  await press(entrant, "Really leave?");
  await sees(entrant, /came first\. Your place is 2 of 3\./);
  await organizer.getByRole("list", { name: "Podium" }).getByText("Ann").waitFor();
  for (const page of [organizer, entrant]) await expectAccessible(page);

  await organizer.getByRole("button", { name: /^bot. . bot. ./ }).click();
  await expect.poll(() => organizer.getByRole("dialog").getByRole("link", { name: "Replay" }).count()).toBe(1);
  await press(organizer, "Close");
  const [download] = await Promise.all([organizer.waitForEvent("download"), press(organizer, "Download as CSV")]);
  expect(readFileSync(await download.path(), "utf8").split("\n")[2]).toMatch(/^\d,Ann,Ann,,1,0,/);
});

test("a bracket of 64 fits a projector, and a phone opens it at its own pairing and has room for Remove", async () => {
  const [host, ...players] = await Promise.all(times(65, (nth) => register(`A-long-name-of-pupil-${nth}`)));
  const { tournament, invite, client } = await host.me.createTournament({ name: "Large", format: "knockout" });
  await Promise.all([host, ...players.slice(1)].map(({ me }) => me.tournament(tournament.id).join(invite)));
  await client.start();
  const address = `${url}/tournament#id=${tournament.id}`;
  const isInside = (frame) => {
    const [inner, outer] = [frame.querySelector(".own"), frame].map((each) => each.getBoundingClientRect());
    return (
      inner.top >= outer.top && inner.bottom <= outer.bottom && inner.left >= outer.left && inner.right <= outer.right
    );
  };

  const projector = await open(address, PROJECTOR);
  await press(projector, "Full screen");
  const measure = (frame) => ({
    fits: frame.scrollHeight <= innerHeight && frame.scrollWidth <= innerWidth,
    isLarge: Number.parseFloat(getComputedStyle(frame).fontSize) >= 18,
  });
  await expect
    .poll(() => projector.locator(":fullscreen .bracket").evaluate(measure))
    .toEqual({ fits: true, isLarge: true });

  const phone = await openAs(host, address, PHONE);
  expect(await phone.locator(".bracket").evaluate(isInside)).toBe(true);
  await phone.getByRole("button", { name: "Remove" }).first().click();
  const table = phone.getByRole("region", { name: "Standings" });
  expect(await table.evaluate((card) => card.scrollWidth - card.clientWidth)).toBe(0);
  await client.stop();
});

test("an invitation says that the server is down, and goes on when it is back", async () => {
  const { tournament, invite } = await (await register("Patient")).me.createTournament({ name: "Later" });
  const relay = await relayTo(url);
  onTestFinished(relay.close);
  const page = await open(`${relay.url}/tournament#id=${tournament.id}&invite=${invite}`);
  await sees(page, "Join and play by hand");
  relay.cut();
  await sees(page, "The server is not answering, so nobody can enter");
  relay.down = false;
  await page.getByText("The server is not answering").waitFor({ state: "detached" });
});
