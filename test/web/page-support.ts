// Steps that the tests of the site's own pages share.
import { expect } from "vitest";
import { open } from "./browser.ts";

/** A browser in which this player is signed in already. */
export function openAs({ handle, key }, address, device = {}) {
  const localStorage = [{ name: "battleship account", value: JSON.stringify({ handle, key }) }];
  const storageState = { cookies: [], origins: [{ origin: new URL(address).origin, localStorage }] };
  return open(address, { ...device, storageState });
}

export async function chooseMode(page, name) {
  await page.getByRole("radio", { name }).check();
}

export async function expectOnScreen(page, ...parts) {
  const { width, height } = page.viewportSize();
  expect(await page.evaluate(() => [scrollY, document.documentElement.scrollWidth])).toEqual([0, width]);
  for (const part of parts) {
    const box = await part.boundingBox();
    expect(box.y, `${part}`).toBeGreaterThanOrEqual(0);
    expect(box.y + box.height, `${part}`).toBeLessThanOrEqual(height);
  }
}
