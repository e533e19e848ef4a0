import { expect, test } from "vitest";
import { operatorSettings } from "../../src/platform/operator.ts";

const { holdsBlockedWord } = operatorSettings({ BLOCKED_WORDS: "turnip, RAT,, sour milk , репка，大头菜, --" });

test.each([
  ...["Big TURNIP", "türnip", "t.u.r.n.i.p", "turn1p", "7urn!p", "myturnips", "Turn_ip9", "ｔｕｒｎｉｐ", "turniр"],
  ...["a rat", "rat99", "R4T", "r-a-t", "x_rat_x", "SourMilk", "Моя РЕПКА", "大头菜"],
])("%s is blocked", (name) => expect(holdsBlockedWord(name)).toBe(true));

test.each(["Pirate", "p1rat3", "Pi\u200Brat\u200Be", "Rates", "Your turn", "milk", "Репин", "Ada"])(
  "%s is allowed",
  (name) => expect(holdsBlockedWord(name)).toBe(false),
);

test("without the setting nothing is blocked", () => {
  expect(operatorSettings({}).holdsBlockedWord("anything")).toBe(false);
});
