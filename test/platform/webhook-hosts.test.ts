// The matching is a pure function, so nothing here is sent anywhere.
import { expect, test } from "vitest";
import { operatorSettings } from "../../src/platform/operator.ts";
import { matchWebhookHost, parseWebhookHost } from "../../src/platform/webhook-hosts.ts";

test.each([
  ["", "https://hooks.example/", null],
  ["hooks.example", "https://hooks.example/a?b", "exact"],
  ["Hooks.Example.", "http://HOOKS.example.:8080/", "exact"],
  ["hooks.example", "https://a.hooks.example/", null],
  ["hooks.example", "https://hooks.example.other.example/", null],
  ["hooks.example", "ftp://hooks.example/", null],
  ["a.example, b.example\n c.example", "https://c.example/", "exact"],
  ["bücher.example", "https://xn--bcher-kva.example/", "exact"],
  ["127.0.0.1", "http://127.0.0.1:9/", "exact"],
  ["::1", "http://[::1]:9/", "exact"],
  ["* localhost", "http://localhost:9/", "exact"],
  ["*.hooks.example", "https://a.b.hooks.example:443/", "pattern"],
  ["*.hooks.example", "https://hooks.example/", null],
  ["*.hooks.example", "https://myhooks.example/", null],
  ["*.hooks.example", "http://*.hooks.example/", null],
  ["*", "https://hooks.example/", "pattern"],
  ["*", "http://hooks.example/", null],
  ["*", "https://hooks.example:8443/", null],
  ["*", "https://dotless./", null],
  ["*", "https://localhost./", null],
  ["*", "https://localhost../", null],
  ["*", "https://a.LOCALHOST./", null],
  ["*", "https://127.0.0.1/", null],
  ["*", "https://0x7f.1/", null],
  ["*", "https://[::ffff:127.0.0.1]/", null],
])("WEBHOOK_HOSTS %j matches %s: %s", (WEBHOOK_HOSTS, url, match) => {
  expect(matchWebhookHost(new URL(url), operatorSettings({ WEBHOOK_HOSTS }).webhookHosts)).toBe(match);
});

test("an entry that is more than a host, or less, is refused and not guessed at", () => {
  const entries = [
    "https://a.example",
    "a.example/hook",
    "a.example:443",
    "u@a.example",
    "a*.example",
    "*example",
    "*.",
    ".example",
    "*.127.0.0.1",
  ];
  expect(entries.filter(parseWebhookHost)).toEqual([]);
});
