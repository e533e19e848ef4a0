import { quote } from "../domain/format/text.ts";
import { DAY_MS } from "../domain/time.ts";
import { parseWebhookHost, type WebhookHosts } from "./webhook-hosts.ts";

/** What the operator may set. See docs/deploying.md. */
export interface OperatorEnv {
  readonly RETENTION_DAYS?: string | number;
  readonly MAX_WAIT_SECONDS?: string | number;
  /** Separated by commas or spaces, or as a list. */
  readonly ALLOWED_ORIGINS?: string | readonly string[];
  /** Likewise. */
  readonly WEBHOOK_HOSTS?: string | readonly string[];
  readonly CREATE_KEY?: string;
  readonly ADMIN_KEY?: string;
}

export const OPERATOR_SETTINGS: readonly (keyof OperatorEnv)[] = [
  "RETENTION_DAYS",
  "MAX_WAIT_SECONDS",
  "ALLOWED_ORIGINS",
  "WEBHOOK_HOSTS",
  "CREATE_KEY",
  "ADMIN_KEY",
];

const ORIGIN = /^[a-z][a-z\d+.-]*:\/\/[^/*?#@]+\/?$/i;

/** A setting that cannot be read stops the service: guessing could delete games or open it to every site. */
export class SettingError extends Error {}

export interface OperatorSettings {
  readonly retentionMs: number;
  readonly maxWaitSeconds: number;
  /** `null` allows every origin. */
  readonly allowedOrigins: ReadonlySet<string> | null;
  readonly webhookHosts: WebhookHosts;
}

const known = new WeakMap<OperatorEnv, OperatorSettings>();

export function operatorSettings(env: OperatorEnv): OperatorSettings {
  const cached = known.get(env);
  if (cached) return cached;
  const settings = {
    retentionMs: Math.ceil(
      DAY_MS * readNumber(env, "RETENTION_DAYS", 30, "above 0 and at most 36500", (days) => days > 0 && days <= 36_500),
    ),
    maxWaitSeconds: readNumber(
      env,
      "MAX_WAIT_SECONDS",
      25,
      "from 0 to 300",
      (seconds) => seconds >= 0 && seconds <= 300,
    ),
    allowedOrigins: readOrigins(env.ALLOWED_ORIGINS ?? ""),
    webhookHosts: entriesOf(env.WEBHOOK_HOSTS ?? "").map(readWebhookHost),
  };
  known.set(env, settings);
  return settings;
}

function readNumber(
  env: OperatorEnv,
  name: "RETENTION_DAYS" | "MAX_WAIT_SECONDS",
  fallback: number,
  range: string,
  isInRange: (value: number) => boolean,
): number {
  const value = Number(String(env[name] ?? "").trim() || fallback);
  if (isInRange(value)) return value;
  throw new SettingError(`The server's ${name} is ${quote(env[name])}, and must be a number ${range}.`);
}

function entriesOf(setting: string | readonly string[]): string[] {
  return String(setting).match(/[^\s,]+/g) ?? [];
}

function readWebhookHost(entry: string): string {
  const host = parseWebhookHost(entry);
  if (host) return host;
  throw new SettingError(
    `The server's WEBHOOK_HOSTS has ${quote(entry)}, not a host like hooks.example.org, *.example.org or *. Leave out any scheme, port and path.`,
  );
}

function readOrigins(setting: string | readonly string[]): ReadonlySet<string> | null {
  const entries = entriesOf(setting);
  if (entries.length === 0 || entries.includes("*")) return null;
  return new Set(
    entries.map((entry) => {
      if (ORIGIN.test(entry)) return entry.toLowerCase().replace(/\/$/, "");
      throw new SettingError(
        `The server's ALLOWED_ORIGINS has ${quote(entry)}, not an origin like https://example.com.`,
      );
    }),
  );
}
