export const DAY_MS = 86_400_000;

/** ISO 8601. */
export function formatTime(time: number): string {
  return new Date(time).toISOString();
}
