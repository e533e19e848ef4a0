// Where `battleship serve` lets a webhook go. Every name here leads to a listener of the test's own, on loopback.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { launch } from "../support/command.ts";
import { canIsolate, newFolder, scratch } from "../support/serve.ts";

const [key, certificate, hosts] = ["key.pem", "certificate.pem", "hosts"].map((name) => join(scratch, name));
const NAMES = "subjectAltName=IP:127.0.0.1,DNS:listed.ships.test,DNS:other.ships.test";
const SELF_SIGNED = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=ships".split(" ");
execFileSync("openssl", [...SELF_SIGNED, "-addext", NAMES, "-keyout", key, "-out", certificate], { stdio: "ignore" });

/** Runs webhook-trial.js, and gives what became of a webhook to each host, and all that the server logged. */
async function tryWebhooks(port, hostNames, env, wrapper = []) {
  const trial = [process.execPath, "test/cli/webhook-trial.js", newFolder(), key, certificate, port, ...hostNames];
  const [program, ...args] = [...wrapper, ...trial];
  const { code, out, err } = await launch(program, args, { env: { ...process.env, ...env } }).finish();
  expect(code, err).toBe(0);
  expect(err).not.toContain("private-path");
  return JSON.parse(out);
}

test.each([
  ["reaches a listed host over HTTPS", { WEBHOOK_HOSTS: "127.0.0.1", SSL_CERT_FILE: certificate }, "delivered"],
  ["is not sent to a certificate that nobody vouches for", { WEBHOOK_HOSTS: "127.0.0.1" }, "failing"],
  ["is refused without WEBHOOK_HOSTS", { WEBHOOK_HOSTS: "", SSL_CERT_FILE: certificate }, "not_allowed"],
])("a webhook %s", async (_, env, outcome) => {
  expect(await tryWebhooks("0", ["127.0.0.1"], env)).toEqual([outcome]);
});

test.skipIf(!canIsolate)("a name with a private address is reached if it is listed, and not by a pattern", async () => {
  writeFileSync(hosts, "127.0.0.1 listed.ships.test other.ships.test\n");
  // A pattern takes only port 443, so the trial has a network and an /etc/hosts of its own. The call brings loopback up.
  const loopbackUp =
    "import fcntl, socket, struct; fcntl.ioctl(socket.socket(), 0x8914, struct.pack('16sH22x', b'lo', 1))";
  const isolated = [
    "unshare",
    "-Urmn",
    "sh",
    "-ec",
    `python3 -c "${loopbackUp}"; mount --bind "$0" /etc/hosts; exec "$@"`,
    hosts,
  ];
  const env = { WEBHOOK_HOSTS: "listed.ships.test, *.ships.test", SSL_CERT_FILE: certificate };
  const outcomes = await tryWebhooks("443", ["listed.ships.test", "other.ships.test"], env, isolated);
  expect(outcomes).toEqual(["delivered", "failing"]);
});
