import { expect, test } from "vitest";
import { addressOf, parseAddress, rateKeyOf } from "../../src/platform/addresses.ts";

const from = (address, more) =>
  new Request("https://battleship.test", { headers: { "cf-connecting-ip": address, ...more } });

test.each([
  ["203.0.113.9", "203.0.113.9"],
  ["::ffff:203.0.113.9", "203.0.113.9"],
  ["2001:0DB8:1:2:ffff::1", "2001:db8:1:2::/64"],
  ["2001:db8::1", "2001:db8::/64"],
])("%s is counted and banned as %s", (sent, counted) => {
  expect([addressOf(from(sent)), parseAddress(` ${sent} `), parseAddress(counted)]).toEqual([
    counted,
    counted,
    counted,
  ]);
});

test("loopback has no address, though under serve it has a rate limit", () => {
  for (const address of ["127.0.0.1", "127.8.0.1", "::1"]) expect(rateKeyOf(from(address))).toBeNull();
  expect([addressOf(from("local ::1")), rateKeyOf(from("local ::1"))]).toEqual([null, "local ::1"]);
});

test("Workers of other zones are told apart by CF-Worker, which nobody else can use to hide", () => {
  const zone = { "cf-worker": "Bots.Example" };
  expect(addressOf(from("2a06:98c0:3600::103", zone))).toBe("worker:bots.example");
  expect(parseAddress("worker:Bots.Example")).toBe("worker:bots.example");
  expect(addressOf(from("203.0.113.9", zone))).toBe("203.0.113.9");
});

test.each(["", "12", "203.0.113", "203.0.113.9/64", "203.0.113.0/24", "2001:db8::/48", "example.com"])(
  "%j is no address",
  (text) => {
    expect(parseAddress(text)).toBeNull();
  },
);
