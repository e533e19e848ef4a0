// The key with which the server signs its turn notices, as RFC 8292 says.
import { sign } from "hono/jwt";
import { encodeBase64Url } from "hono/utils/encode";

const CURVE = { name: "ECDSA", namedCurve: "P-256" };
/** The RFC allows a day. Half of that leaves room for a clock that is wrong. */
const SIGNATURE_SECONDS = 12 * 3600;

/** The directory stores it as JSON, so its shape belongs to that storage format. */
export interface PushKey {
  /** In base64url, as a browser takes it for `applicationServerKey`. */
  readonly public: string;
  readonly private: JsonWebKey;
}

export async function newPushKey(): Promise<PushKey> {
  const { publicKey, privateKey } = (await crypto.subtle.generateKey(CURVE, true, ["sign", "verify"])) as CryptoKeyPair;
  const point = (await crypto.subtle.exportKey("raw", publicKey)) as ArrayBuffer;
  return {
    public: encodeBase64Url(point).replaceAll("=", ""),
    private: (await crypto.subtle.exportKey("jwk", privateKey)) as JsonWebKey,
  };
}

/** The `Authorization` header of a message. `contact` tells the push service whose messages these are. */
export async function authorizePush(key: PushKey, endpoint: URL, contact: string): Promise<string> {
  const claims = { aud: endpoint.origin, exp: Math.floor(Date.now() / 1000) + SIGNATURE_SECONDS, sub: contact };
  return `vapid t=${await sign(claims, key.private, "ES256")}, k=${key.public}`;
}

/** Whether a subscription's `p256dh` is a point of the curve. Nothing can be encrypted for one that is not. */
export function isDeviceKey(point: Uint8Array): Promise<boolean> {
  return crypto.subtle.importKey("raw", point, CURVE, false, ["verify"]).then(
    () => true,
    () => false,
  );
}
