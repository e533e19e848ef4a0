// Numbers and times as a language writes them. `Say` has lists and exact durations, and writes the numbers in slots.

interface Reader {
  readonly locale: string;
}

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

/** @example formatNumber(12, say, { signDisplay: "always" }); // "+12" */
export function formatNumber(value: number, { locale }: Reader, options?: Intl.NumberFormatOptions): string {
  return value.toLocaleString(locale, { useGrouping: "min2", ...options });
}

/** A day that is given as `YYYY-MM-DD`, which is the same day in every time zone. */
export function formatDay(
  day: string,
  { locale }: Reader,
  options: Intl.DateTimeFormatOptions = { dateStyle: "long" },
): string {
  return new Date(day).toLocaleDateString(locale, { ...options, timeZone: "UTC" });
}

/** @example formatRelative(-200_000, say); // "3 minutes ago" */
export function formatRelative(milliseconds: number, { locale }: Reader): string {
  const [unit, length] = UNITS.find(([, each]) => Math.abs(milliseconds) >= each) ?? ["second", Infinity];
  return new Intl.RelativeTimeFormat(locale, { numeric: "auto" }).format(Math.trunc(milliseconds / length), unit);
}
