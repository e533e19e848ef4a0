// A push service on loopback, with one browser's subscription. It decrypts with a library that the server does not use.
import { createECDH, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import ece from "http_ece";
import { onTestFinished } from "vitest";

/** `answer` gives the status for the nth request, or "hang". */
export async function pushService(answer = () => 201) {
  const [device, auth] = [createECDH("prime256v1"), randomBytes(16).toString("base64url")];
  const p256dh = device.generateKeys().toString("base64url");
  const [notices, headers] = [[], []];
  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    const status = answer(notices.length);
    headers.push(request.headers);
    notices.push(JSON.parse(ece.decrypt(body, { version: "aes128gcm", privateKey: device, authSecret: auth })));
    if (status !== "hang") response.writeHead(status).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const endpoint = `http://127.0.0.1:${server.address().port}/device`;
  return { subscription: { endpoint, expirationTime: null, keys: { p256dh, auth } }, notices, headers };
}
