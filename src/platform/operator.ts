import { quote } from "../domain/text.ts";
import type { Env } from "./env.ts";

const DAY_MS = 86_400_000;
const ORIGIN = /^[a-z][a-z\d+.-]*:\/\/[^/*?#@]+\/?$/i;

/** A setting that cannot be read stops the service: guessing could delete games or open it to every site. */
export class SettingError extends Error {}

export interface OperatorSettings {
  readonly retentionMs: number;
  readonly maxWaitSeconds: number;
  /** `null` allows every origin. */
  readonly allowedOrigins: ReadonlySet<string> | null;
}

const known = new WeakMap<Env, OperatorSettings>();

export function operatorSettings(env: Env): OperatorSettings {
  const cached = known.get(env);
  if (cached) return cached;
  const settings = {
    retentionMs:
      DAY_MS * readNumber(env, "RETENTION_DAYS", 30, "above 0 and at most 36500", (days) => days > 0 && days <= 36_500),
    maxWaitSeconds: readNumber(
      env,
      "MAX_WAIT_SECONDS",
      25,
      "from 0 to 300",
      (seconds) => seconds >= 0 && seconds <= 300,
    ),
    allowedOrigins: readOrigins(env.ALLOWED_ORIGINS ?? ""),
  };
  known.set(env, settings);
  return settings;
}

function readNumber(
  env: Env,
  name: "RETENTION_DAYS" | "MAX_WAIT_SECONDS",
  fallback: number,
  range: string,
  isInRange: (value: number) => boolean,
): number {
  const value = Number(String(env[name] ?? "").trim() || fallback);
  if (isInRange(value)) return value;
  throw new SettingError(`The server's ${name} is ${quote(env[name])}, and must be a number ${range}.`);
}

function readOrigins(setting: string | readonly string[]): ReadonlySet<string> | null {
  const entries = String(setting).match(/[^\s,]+/g);
  if (!entries || entries.includes("*")) return null;
  return new Set(
    entries.map((entry) => {
      if (ORIGIN.test(entry)) return entry.toLowerCase().replace(/\/$/, "");
      throw new SettingError(
        `The server's ALLOWED_ORIGINS has ${quote(entry)}, not an origin like https://example.com.`,
      );
    }),
  );
}
