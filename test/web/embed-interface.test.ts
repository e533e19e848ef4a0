// What a page's own script sees of the element: properties, events, strings and types. The docs' examples run here.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { codeBlock } from "../support/docs.ts";
import { useFolder } from "../support/folder.ts";
import { relayTo, useTestServer } from "../support/server.ts";
import { element, useBlog } from "./blog.ts";
import { buttons, cell, concede, enemy, fire, open, phone, press, sees, TALL } from "./browser.ts";

const { url, api } = await useTestServer();
const { embed, publish } = await useBlog(url);
const folder = useFolder();
const example = (language, marker) => codeBlock("docs/embed.md", language, marker).replaceAll("https://HOST", url);
const inviteTo = ({ game, invite }) => `#battleship=${game.id}&invite=${invite}`;

/** Opens a page, and gives the errors that its elements have told of so far, by their ids. */
async function openHearingErrors(address) {
  const page = await embed("", TALL);
  await page.addInitScript(() => {
    globalThis.errors = {};
    addEventListener(
      "battleship-error",
      ({ target, detail }) => (errors[target.id] = `${detail.code}: ${detail.message}`),
    );
  });
  await page.goto(address);
  return { page, errors: () => page.evaluate(() => errors) };
}

test("each mistake is shown with its cause before any click, and is an event", async () => {
  const proxy = createServer((_, response) => response.writeHead(502).end("Bad gateway"));
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  const cases = [
    ['game-id="1"', "invalid_attribute: There is no game-id attribute. Use game."],
    ['data-preset="duel"', "invalid_attribute: There is no data-preset attribute. Use preset."],
    ['record="{}"', "invalid_attribute: Set record as a property"],
    ['rules="{rows: 5}"', "invalid_attribute: The rules attribute is not valid JSON."],
    ['match preset="ten-turns"', "invalid_attribute: The match attribute cannot be used here"],
    ['puzzle="my blog"', "invalid_attribute: A puzzle takes a name"],
    ['preset="chess"', 'invalid_request: "preset" must be one of'],
    [`game="${"0".repeat(64)}"`, "not_found: This game does not exist"],
    [
      `api="http://127.0.0.1:${proxy.address().port}"`,
      "answers, but not as a game server. It may be down behind a proxy",
    ],
  ];
  const { page, errors } = await openHearingErrors(
    publish(cases.map(([text], id) => element(`id="${id}" ${text}`)).join("")),
  );
  for (const [id, [, words]] of cases.entries()) {
    await expect.poll(async () => (await errors())[id], { timeout: 15_000 }).toContain(words);
    await sees(page.locator(`[id="${id}"]`), words.replace(/^\w+: /, ""));
  }

  const { game } = await api.create();
  for (const [id, record, words] of [
    ["text", "{}", "Set record as a property"],
    ["half", { game }, "The record lacks record.events."],
    ["broken", { game: { ...game, seats: 5 }, events: [] }, "The record lacks record.game.seats."],
    [
      "bare",
      { game: { ...game, rules: { rows: 5, cols: 5 } }, events: [] },
      "The record lacks record.game.rules.ships.",
    ],
  ]) {
    await page.evaluate(
      (more) => document.body.append(Object.assign(document.createElement("battleship-game"), more)),
      { id, record },
    );
    await expect.poll(async () => (await errors())[id]).toContain(`invalid_attribute: ${words}`);
  }
});

test("a bundled element with no api attribute asks for one", async () => {
  const { page, errors } = await openHearingErrors(publish(element('id="a"'), undefined, { isBundled: true }));
  await sees(page, "Set the api attribute");
  expect((await errors()).a).toMatch(/^invalid_attribute: There is no game server at/);
});

test("the message that the server is down goes when it is back", async () => {
  const relay = await relayTo(url);
  onTestFinished(relay.close);
  relay.down = true;
  const page = await embed(element(`api="${relay.url}" fleet="random"`));
  await sees(page, "cannot be reached");
  relay.down = false;
  await fire(page, "A1");

  relay.cut();
  await sees(page, "Connection lost");
  await cell(enemy(page), "B1").click();
  await page.locator("[data-busy]").waitFor({ state: "detached", timeout: 30_000 });
  relay.down = false;
  await sees(page, /You: A1, /);
});

test("a spent allowance is named", async () => {
  const spent = createServer((_, response) =>
    response
      .writeHead(429, {
        "access-control-allow-origin": "*",
        "content-type": "text/html",
        "cf-ray": "1",
        "access-control-expose-headers": "cf-ray",
      })
      .end("error code: 1027"),
  );
  await once(spent.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => spent.close().closeAllConnections());
  const address = publish(element(`id="a" api="http://127.0.0.1:${spent.address().port}" game="g"`));
  const { errors } = await openHearingErrors(address);
  await expect
    .poll(async () => (await errors()).a, { timeout: 15_000 })
    .toMatch(/^allowance_spent: .* go on at 00:00 UTC/);
});

test("a part that does not load is named, and the game goes on", async () => {
  const page = await embed(element('fleet="random"'));
  await page.route("**/embed/*", (route) => route.abort());
  await fire(page, "A1");
  await sees(page.getByRole("alert"), "A part of the game did not load");
  await fire(page, "B1");
});

test("a first shot needs no file but embed.js", async () => {
  const page = await embed(element('fleet="random"'));
  await sees(page, "Your turn");
  const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  expect(loaded.filter((name) => name.endsWith(".js"))).toEqual([`${url}/embed.js`]);
});

test("an invite is offered though attributes are set after insertion, and in a closed dialog", async () => {
  const page = await embed("");
  await page.addInitScript(`addEventListener("DOMContentLoaded", () => { ${example("js", "battleship-invite")} })`);
  const host = await api.create({ opponent: "human" });
  await page.goto(publish(`<dialog>${element()}</dialog>`) + inviteTo(host));
  await page.evaluate(() => document.querySelector("battleship-game").setAttribute("preset", "duel"));
  await sees(page, "invites you to play");
  await page.evaluate(() => document.querySelector("battleship-game").setAttribute("level", "hard"));
  await page.getByRole("button", { name: "Join the game" }).waitFor();

  await host.seat.cancel();
  await sees(page, "The game was called off");
  expect(await buttons(page, "Join the game")).toBe(0);
});

test("properties are attributes, take objects, and may be set before the script has run", async () => {
  const page = await embed("");
  await page.evaluate(() => {
    const early = document.implementation.createHTMLDocument().createElement("battleship-game");
    Object.assign(early, {
      first: 0,
      match: false,
      rules: { rows: 4, cols: 4, ships: [2] },
      fleet: { "Ship 1": "B3" },
    });
    document.body.append(early);
  });
  await cell(page.getByRole("grid", { name: "Your fleet" }), "C3, Ship 1").waitFor();
  expect(
    await page.locator("battleship-game").evaluate((game) => [game.rules.ships, game.getAttributeNames()]),
  ).toEqual([[2], ["first", "rules", "fleet"]]);
  await page.evaluate(() => (document.querySelector("battleship-game").fleet = null));
  await page.evaluate(example("js", "game.rules"));
  await sees(page, "Place your fleet");
  expect(await page.getByRole("gridcell").count()).toBe(64);
});

test("the docs' other examples work", async () => {
  const { game, seat } = await api.create();
  await seat.concede();
  publish(JSON.stringify(await api.game(game.id).read({ after: 0 })), "/saved-game.json");
  const page = await embed(example("html", 'level="hard"') + example("html", "puzzle="), TALL);
  await sees(page, "Everyone gets this same fleet today");
  const logged = page.waitForEvent("console", (message) => /^(You lost|You won)/.test(message.text()));
  await page.evaluate(example("js", "battleship-end"));
  await page.evaluate(
    async (css) => document.adoptedStyleSheets.push(await new CSSStyleSheet().replace(css)),
    example("css", "gold"),
  );
  const ready = page.getByRole("button", { name: "Ready" });
  expect(await ready.evaluate((button) => getComputedStyle(button).backgroundColor)).toBe("rgb(255, 215, 0)");
  await ready.click();
  await concede(page);
  expect((await logged).text()).toBe("You lost");
  await page.evaluate(`(async () => { ${example("js", "saved-game.json")} })()`);
  await page.getByRole("button", { name: "Rematch" }).waitFor({ state: "detached" });
  await sees(page, "Player 1 conceded");
});

test("the docs' example for React compiles, wrong uses do not, and the types need no React", () => {
  const installed = join(folder, "node_modules/battleship-api");
  for (const path of ["package.json", "dist/types"]) cpSync(path, join(installed, path), { recursive: true });
  symlinkSync(resolve("node_modules/zod"), join(folder, "node_modules/zod"));
  const compile = (file, code) => {
    writeFileSync(join(folder, file), code);
    const flags = "--noEmit --strict --module preserve --lib esnext,dom --jsx react-jsx".split(" ");
    return spawnSync(process.execPath, [resolve("node_modules/typescript/bin/tsc"), ...flags, file], {
      cwd: folder,
      encoding: "utf8",
    }).stdout;
  };
  const plain = `import { STRINGS } from "battleship-api/element";
    const game = document.createElement("battleship-game");
    game.rules = { ships: [3, 2] };
    game.strings = { "turn.yours": STRINGS.fire };
    addEventListener("battleship-error", ({ detail }) => detail.code.trim());
    // @ts-expect-error
    game.strings = { yourTurn: "" };
    // @ts-expect-error
    game.addEventListener("battleship-shot", ({ detail }) => detail.winner);`;
  expect(compile("plain.ts", plain)).toBe("");

  mkdirSync(join(folder, "node_modules/@types"));
  symlinkSync(resolve("node_modules/@types/react"), join(folder, "node_modules/@types/react"));
  const wrong = '// @ts-expect-error\nexport const wrong = <battleship-game rules={{ rows: "ten" }} />;';
  const right =
    'export const styled = <battleship-game key="a" className="b" style={{ margin: 0 }} puzzle player-key="k" token="t" sound />;';
  expect(compile("react.tsx", `${example("tsx", "battleship-game")}\n${right}\n${wrong}`)).toBe("");
});

test("text is readable and whole under a small root font, in a narrow column, with a long name", async () => {
  const name = "Wolfgang Amadeus Mozart the Younger";
  const host = await api.create({ opponent: "human", name, preset: "salvo", rules: { turnSeconds: 600 } });
  const page = await open(publish(element('fleet="random"')) + inviteTo(host), phone(320, 640));
  await page.evaluate(() => (document.documentElement.style.fontSize = "62.5%"));
  const expectWhole = async (words) => {
    await sees(page, words);
    const { size, end, box } = await page.locator("[role=status] > strong").evaluate((strong) => {
      const range = new Range();
      range.selectNode(strong.lastChild);
      const box = strong.closest(".status").getBoundingClientRect();
      return { size: Number.parseFloat(getComputedStyle(strong).fontSize), end: range.getBoundingClientRect(), box };
    });
    expect(size).toBeGreaterThan(18);
    expect([end.right <= box.right, end.bottom <= box.bottom]).toEqual([true, true]);
  };
  await expectWhole("invites you to play");
  await press(page, "Join the game");
  await expectWhole("is aiming");
  await host.seat.salvo(["A1", "A2", "A3", "A4", "A5"]);
  await expectWhole("Your turn: pick");
});

test("on a page served by plain HTTP, a finished game is still checked for fair play", async () => {
  const page = await embed("");
  // Loopback counts as secure, so what an insecure page lacks is taken away here.
  await page.addInitScript(() => delete Crypto.prototype.subtle && delete Crypto.prototype.randomUUID);
  await page.goto(publish(element('fleet="random"')));
  expect(await page.evaluate(() => crypto.subtle)).toBeUndefined();
  await concede(page);
});
