import { DAY_MS } from "../domain/time.ts";
import type { Env } from "../objects/env.ts";
import { isClosed, operatorSettings } from "../platform/operator.ts";
import { MIN_SECRET_KEY_LENGTH } from "../protocol/limits.ts";
import type { SettingsReply } from "../protocol/wire/admin.ts";

/** The settings in force, without any key, and what is unsafe about them. */
export function settingsReport(env: Env): SettingsReply {
  const { retentionMs, maxWaitSeconds, allowedOrigins, webhookHosts, blockedWords, dailyGames } = operatorSettings(env);
  const adminKey = String(env.ADMIN_KEY).trim();
  const isOpen = !isClosed(env);
  const dangers: [setting: string, applies: boolean, detail: string][] = [
    [
      "ADMIN_KEY",
      adminKey.length < MIN_SECRET_KEY_LENGTH,
      `It has fewer than ${MIN_SECRET_KEY_LENGTH} characters, so it might be guessed, and a backup holds every secret. Set a long random one.`,
    ],
    [
      "ADMIN_KEY",
      adminKey === String(env.CREATE_KEY).trim(),
      "It is the same as CREATE_KEY, so whoever may create a game is the operator too.",
    ],
    [
      "DAILY_GAMES",
      isOpen && dailyGames === null,
      "It is not set, so one script can fill the disk, or spend a day's allowance of rows within the hour.",
    ],
    ["NEW_GAMES", isOpen && !env.NEW_GAMES, "There is no rate limit, so one address can register players without end."],
    [
      "WEBHOOK_HOSTS",
      isOpen && webhookHosts.includes("*"),
      "It has *, so anyone can make this server send requests to any public site.",
    ],
  ];
  return {
    settings: {
      RETENTION_DAYS: retentionMs / DAY_MS,
      MAX_WAIT_SECONDS: maxWaitSeconds,
      ALLOWED_ORIGINS: allowedOrigins && [...allowedOrigins],
      WEBHOOK_HOSTS: webhookHosts,
      BLOCKED_WORDS: blockedWords,
      DAILY_GAMES: dailyGames,
      CREATE_KEY: !isOpen,
      NEW_GAMES: Boolean(env.NEW_GAMES),
    },
    warnings: dangers.filter(([, applies]) => applies).map(([setting, , detail]) => ({ setting, detail })),
  };
}
