import { quote } from "../domain/format/text.ts";
import { DAY_MS } from "../domain/time.ts";
import { lettersOf, wordMatcher } from "./blocked-words.ts";
import { parseWebhookHost, type WebhookHosts } from "./webhook-hosts.ts";

/** What the operator may set. See docs/deploying.md. */
export interface OperatorEnv {
  readonly RETENTION_DAYS?: string | number;
  readonly MAX_WAIT_SECONDS?: string | number;
  /** Separated by commas or spaces, or as a list. */
  readonly ALLOWED_ORIGINS?: string | readonly string[];
  /** Likewise. */
  readonly WEBHOOK_HOSTS?: string | readonly string[];
  /** Separated by commas, or as a list. */
  readonly BLOCKED_WORDS?: string | readonly string[];
  readonly DAILY_GAMES?: string | number;
  readonly CREATE_KEY?: string;
  readonly ADMIN_KEY?: string;
}

export const OPERATOR_SETTINGS: readonly (keyof OperatorEnv)[] = [
  "RETENTION_DAYS",
  "MAX_WAIT_SECONDS",
  "ALLOWED_ORIGINS",
  "WEBHOOK_HOSTS",
  "BLOCKED_WORDS",
  "DAILY_GAMES",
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
  /** Those that are listed by name, even beside `*`. Only they may use MCP. */
  readonly namedOrigins: ReadonlySet<string>;
  readonly webhookHosts: WebhookHosts;
  readonly blockedWords: readonly string[];
  holdsBlockedWord(text: string): boolean;
  /** `null` is no limit. */
  readonly dailyGames: number | null;
}

const known = new WeakMap<OperatorEnv, OperatorSettings>();

export function operatorSettings(env: OperatorEnv): OperatorSettings {
  const cached = known.get(env);
  if (cached) return cached;
  const origins = entriesOf(env.ALLOWED_ORIGINS ?? "");
  const namedOrigins = new Set(origins.filter((entry) => entry !== "*").map(readOrigin));
  const blockedWords = readWords(env.BLOCKED_WORDS ?? "");
  const days = readNumber(env, "RETENTION_DAYS", "a number above 0 and at most 36500", (n) => n > 0 && n <= 36_500);
  const settings = {
    retentionMs: Math.ceil(DAY_MS * (days ?? 30)),
    maxWaitSeconds: readNumber(env, "MAX_WAIT_SECONDS", "a number from 0 to 300", (n) => n >= 0 && n <= 300) ?? 25,
    allowedOrigins: origins.length === 0 || origins.includes("*") ? null : namedOrigins,
    namedOrigins,
    webhookHosts: entriesOf(env.WEBHOOK_HOSTS ?? "").map(readWebhookHost),
    blockedWords,
    holdsBlockedWord: wordMatcher(blockedWords),
    dailyGames: readNumber(env, "DAILY_GAMES", "a whole number from 1", (n) => Number.isInteger(n) && n >= 1),
  };
  known.set(env, settings);
  return settings;
}

/** A server is closed if it has a create key. Its operator then knows everyone who plays. */
export function isClosed(env: OperatorEnv): boolean {
  return String(env.CREATE_KEY ?? "").trim() !== "";
}

/** `null` if it is not set. */
function readNumber(
  env: OperatorEnv,
  name: keyof OperatorEnv,
  wanted: string,
  isValid: (value: number) => boolean,
): number | null {
  const text = String(env[name] ?? "").trim();
  if (text === "") return null;
  if (isValid(Number(text))) return Number(text);
  throw new SettingError(`The server's ${name} is ${quote(env[name])}, and must be ${wanted}.`);
}

function readWords(setting: string | readonly string[]): string[] {
  const words = String(setting).split(/[,，、\n]/);
  return words.map((word) => word.trim()).filter((word) => lettersOf(word).length > 0);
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

function readOrigin(entry: string): string {
  if (ORIGIN.test(entry)) return entry.toLowerCase().replace(/\/$/, "");
  throw new SettingError(`The server's ALLOWED_ORIGINS has ${quote(entry)}, not an origin like https://example.com.`);
}
