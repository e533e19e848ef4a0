import { expect, test } from "vitest";
import { Battleship } from "../../src/client/node.ts";
import { useServer } from "../support/server.ts";
import { expectAccessible, follow, open, press, sees } from "./browser.ts";

const url = await useServer();

/** The viewer resolves the whole OpenAPI document in the page, which takes long on a busy machine. */
async function openReference() {
  const page = await open(`${url}/docs`);
  page.setDefaultTimeout(45_000);
  return page;
}

test("the reference creates a game from its example, and passes axe", async () => {
  const page = await openReference();
  await page.getByText("Create a game", { exact: true }).first().click();
  await press(page, "Execute");
  await sees(page.locator(".live-responses-table"), '"playing"');
  await expectAccessible(page);
});

test("the reference starts and reads a puzzle from its examples", async () => {
  const page = await openReference();
  for (const [operation, expected] of [
    ["createGame", '"closesAt"'],
    ["readPuzzle", '"leaders"'],
  ]) {
    const block = page.locator(`.opblock[id$=${operation}]`);
    await block.locator(".opblock-summary-control").click();
    if (operation === "createGame") await block.locator(".examples-select select").selectOption("Today's puzzle");
    await press(block, "Execute");
    await sees(block.locator(".live-responses-table"), expected);
  }
});

test("Authorize opens on the seat's token, takes it with its Bearer and quotes, and keeps it through Back", async () => {
  const { game, token } = await new Battleship({ url }).create();
  const page = await openReference();
  await press(page, "Authorize");
  await sees(page.locator(".auth-container").first(), /seat/i);
  await page.keyboard.type(`Bearer "${token}",`);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Close" }).first().click();
  await follow(page, "Ranks");
  await page.goBack();

  await page.locator('.opblock-get [data-path="/v1/games/{id}"]').click();
  await page.getByPlaceholder("id").fill(game.id);
  const request = page.waitForRequest(`**/games/${game.id}*`);
  await press(page, "Execute");
  expect((await request).headers().authorization).toBe(`Bearer ${token}`);
});

test("a problem's type is a link to its explanation", async () => {
  const page = await openReference();
  await page.locator('.opblock-get [data-path="/v1/games/{id}"]').click();
  await page.getByPlaceholder("id").fill("0".repeat(64));
  await press(page, "Execute");
  const opened = page.waitForEvent("popup");
  await follow(page.locator(".live-responses-table"), `${url}/v1/problems#not_found`);
  await sees((await opened).locator("section:target"), "not_found");
});
