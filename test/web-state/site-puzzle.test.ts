import { afterEach, expect, test, vi } from "vitest";
import { closeOf } from "../../src/competition/puzzle.ts";
import { daysBefore, lastClosedDay } from "../../src/web/site/puzzle/days.ts";

afterEach(() => vi.unstubAllEnvs());

test.each([
  ["UTC", "2026-03-10T11:59Z", "2026-03-09", "2026-03-08"],
  ["UTC", "2026-03-10T12:00Z", "2026-03-09", "2026-03-09"],
  ["Pacific/Kiritimati", "2026-03-09T11:00Z", "2026-03-09", "2026-03-07"],
  ["Pacific/Kiritimati", "2026-03-09T12:00Z", "2026-03-09", "2026-03-08"],
  ["Etc/GMT+12", "2026-03-10T12:00Z", "2026-03-09", "2026-03-09"],
])("in %s at %s, yesterday is %s and the fleet of %s is shown", (zone, time, yesterday, shown) => {
  vi.stubEnv("TZ", zone);
  const now = new Date(time);
  expect([daysBefore(now, 1), lastClosedDay(now)]).toEqual([yesterday, shown]);
  expect(closeOf(shown)).toBeLessThanOrEqual(now.getTime());
});
