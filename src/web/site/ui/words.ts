// Names, numbers and times as the pages write them.

/** @example titleOf("sea-battle"); // "Sea battle" */
export function titleOf(name: string): string {
  return name[0].toUpperCase() + name.slice(1).replace("-", " ");
}

export function signed(points: number): string {
  return points < 0 ? `−${-points}` : `+${points}`;
}

const RELATIVE = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

/** @example timeAgo(Date.now() - 200_000, Date.now()); // "3 minutes ago" */
export function timeAgo(time: number, now: number): string {
  const unit = UNITS.find(([, length]) => now - time >= length);
  return unit ? RELATIVE.format(-Math.floor((now - time) / unit[1]), unit[0]) : "just now";
}
