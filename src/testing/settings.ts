import { quote } from "../domain/format/text.ts";
import { OPERATOR_SETTINGS, type OperatorEnv, operatorSettings } from "../platform/operator.ts";

/** The operator's settings, such as `ADMIN_KEY`. See docs/deploying.md. */
export type Settings = OperatorEnv;

export interface TestOptions {
  /** None is read from the environment. `WEBHOOK_HOSTS` is `127.0.0.1` unless it is given. */
  readonly settings?: Settings;
}

/** The settings as text. Throws for one that is unknown or cannot be read, which a test would otherwise meet as a 503. */
export function resolveTestSettings(settings: Settings = {}): Record<string, string> {
  const given = Object.entries(settings).filter(([, value]) => value !== undefined);
  const unknown = given.find(([name]) => !OPERATOR_SETTINGS.some((known) => known === name));
  if (unknown)
    throw new TypeError(`There is no setting ${quote(unknown[0])}. The settings are ${OPERATOR_SETTINGS.join(", ")}.`);
  const resolved: Record<string, string> = {
    WEBHOOK_HOSTS: "127.0.0.1",
    ...Object.fromEntries(given.map(([name, value]) => [name, String(value)])),
  };
  operatorSettings(resolved);
  return resolved;
}
