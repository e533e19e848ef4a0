import { expect, test } from "vitest";
import { clientAddress } from "../../src/gateway/client-address.ts";

test.each([
  ["192.0.2.1:5000", "198.51.100.1", [], "192.0.2.1"],
  ["[::ffff:192.0.2.1]:5000", "", [], "192.0.2.1"],
  ["[2001:DB8:0::1]:5000", "", [], "2001:db8::1"],
  ["192.0.2.1:5000", "203.0.113.9, 198.51.100.1:80", ["192.0.2.1"], "198.51.100.1"],
  ["192.0.2.1:5000", "2001:db8::7, 192.0.2.2", ["192.0.2.1", "192.0.2.2"], "2001:db8::7"],
  ["[2001:db8::1]:5000", "198.51.100.1", ["2001:db8:0:0:0:0:0:1"], "198.51.100.1"],
  ["192.0.2.1:5000", "unknown", ["192.0.2.1"], "192.0.2.1"],
  ["192.0.2.1:5000", "", ["192.0.2.1"], "192.0.2.1"],
])("a request from %s, forwarded for %j, with the proxies %j, is from %s", (clientIp, forwarded, proxies, client) => {
  const request = { cf: { clientIp }, headers: new Headers({ "X-Forwarded-For": forwarded }) };
  expect(clientAddress(request, proxies)).toBe(client);
});
