// Steps that the tests of the site's own pages share.
import { expect } from "vitest";
import { open, press } from "./browser.ts";

/** A browser in which this player is signed in already. */
export function openAs({ handle, key }, address, device = {}) {
  const localStorage = [{ name: "battleship account", value: JSON.stringify({ handle, key }) }];
  const storageState = { cookies: [], origins: [{ origin: new URL(address).origin, localStorage }] };
  return open(address, { ...device, storageState });
}

export async function chooseMode(page, name) {
  await press(page, "All 13 modes");
  await page.getByRole("radio", { name, exact: true }).check();
}

export async function changeRules(page, fields) {
  if (!(await page.locator("details[open]").count())) await page.getByText("Change the rules").click();
  await page.getByLabel("Rows").waitFor();
  for (const [label, value] of Object.entries(fields)) {
    const list = page.getByRole("combobox", { name: label });
    await ((await list.count()) ? list.selectOption({ label: value }) : page.getByLabel(label).fill(value));
  }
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
