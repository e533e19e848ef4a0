import { expect, test } from "vitest";
import { matchPushHost } from "../../src/platform/push-hosts.ts";

// Nothing is sent to any of these. The check is a pure function.
test.each([
  ["https://fcm.googleapis.com/fcm/send/abc", "pattern"],
  ["https://updates.push.services.mozilla.com/wpush/v2/abc", "pattern"],
  ["https://web.push.apple.com/abc", "pattern"],
  ["https://wns2-par02p.notify.windows.com/w/?token=abc", "pattern"],
  ["http://push.example.org:8080/abc", "exact"],
  ["http://fcm.googleapis.com/abc", null],
  ["https://fcm.googleapis.com:8443/abc", null],
  ["https://fcm.googleapis.com.example.org/abc", null],
  ["https://notpush.apple.com/abc", null],
  ["https://storage.googleapis.com/abc", null],
  ["https://hooks.example.net/abc", null],
])("%s is allowed as %s", (endpoint, match) => {
  expect(matchPushHost(new URL(endpoint), ["push.example.org", "*.example.net", "*"])).toBe(match);
});
