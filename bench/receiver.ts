// A receiver of webhooks on loopback, for the benchmarks and the runs with faults.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import type { WebhookMessage } from "../src/protocol/wire/webhooks.ts";

export const SECRET = `whsec_${randomBytes(32).toString("base64")}`;

export type Received = WebhookMessage & { readonly id: string };

/** `answer` is given each message whose signature is good, and need never answer it. */
export async function listen(
  answer: (message: Received, response: ServerResponse) => unknown,
): Promise<{ url: string; close(): void }> {
  const server = createServer(async (request, response) => {
    // A server that is killed while it sends leaves half a request.
    const body = await text(request).catch(() => null);
    if (body === null) return;
    const headers = request.headers as Record<string, string>;
    answer({ ...(new Webhook(SECRET).verify(body, headers) as WebhookMessage), id: headers["webhook-id"] }, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}

/** `game` is the game's address. */
export async function setWebhook(game: string, token: string, url: string): Promise<void> {
  const init = {
    method: "PUT",
    headers: { authorization: `Bearer ${token}` },
    body: JSON.stringify({ url, secret: SECRET }),
  };
  const reply = await fetch(`${game}/webhook`, init);
  const body = await reply.text();
  if (!reply.ok) throw new Error(`The webhook was refused: ${body}`);
}
