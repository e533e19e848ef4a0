// The signature of the Standard Webhooks specification. The server makes it, and the client's verifier makes it again.
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";

const SECRET = /^whsec_((?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{2}(?:==)?|[A-Za-z\d+/]{3}=?)?)$/;

/** Whether the text is `whsec_` and then 24 to 64 bytes in base64. */
export function isWebhookSecret(text: string): boolean {
  const { length } = signingKey(text);
  return length >= 24 && length <= 64;
}

/** The value of the header `webhook-signature`. */
export function signWebhook(secret: string, id: string, timestamp: string, body: string): string {
  const signature = hmac(sha256, signingKey(secret), new TextEncoder().encode(`${id}.${timestamp}.${body}`));
  return `v1,${btoa(String.fromCharCode(...signature))}`;
}

function signingKey(secret: string): Uint8Array {
  return Uint8Array.from(atob(SECRET.exec(secret)?.[1] ?? ""), (character) => character.charCodeAt(0));
}
