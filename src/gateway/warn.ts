const REPEAT_AFTER_MS = 60_000;

const warnedAt = new Map<string, number>();

/** Tells the operator of a state that may last, at most once a minute. */
export function warn(message: string): void {
  if (Date.now() < (warnedAt.get(message) ?? 0) + REPEAT_AFTER_MS) return;
  warnedAt.set(message, Date.now());
  console.error(JSON.stringify({ level: "warning", message }));
}
