import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { commitmentText, type Fleet } from "../domain/fleet/fleet.ts";
import type { Seal } from "../domain/game/game.ts";
import { type Random, seededRandom } from "../domain/random.ts";

const encoder = new TextEncoder();

/** SHA-256 in hex. It is synchronous, so that no other request can slip in between a check and its write. */
export function digest(text: string): string {
  return bytesToHex(sha256(encoder.encode(text)));
}

/** 128 bits of HMAC-SHA-256 in hex, which only a holder of the secret can make. */
export function sign(secret: string, text: string): string {
  return bytesToHex(hmac(sha256, encoder.encode(secret), encoder.encode(text))).slice(0, 32);
}

/** 128 random bits in hex. */
export function newSecret(): string {
  return bytesToHex(crypto.getRandomValues(new Uint8Array(16)));
}

/** A token that a retry with the same secret key can be given again, although only its hash is stored. */
export function tokenFor(key: string | undefined, salt: string): string {
  return key === undefined ? newSecret() : digest(`token|${salt}|${key}`).slice(0, 32);
}

const pool = new Uint32Array(1024);
let unused = 0;

/** A number in [0, 1) from `crypto`. No run of them says anything about the next. */
export function secureRandom(): number {
  if (unused === 0) unused = crypto.getRandomValues(pool).length;
  return pool[--unused] / 2 ** 32;
}

/** A seeded game has a separate stream for each purpose, so that one never shifts another. */
export function randomFrom(seed: string | null, purpose: string): Random {
  return seed === null ? secureRandom : seededRandom(digest(`${purpose}|${seed}`));
}

export function sealFleet(fleet: Fleet): Seal {
  const salt = newSecret();
  return { salt, commitment: digest(commitmentText(salt, fleet)) };
}
