// What each object is doing. The Worker and all its objects share one isolate under workerd, and so this module.

/** The runtime puts an object to sleep after ten idle seconds. */
const SURELY_AWAKE_MS = 9000;

interface Activity {
  /** The calls and alarms that are under way. */
  calls: number;
  /** When it was last at work. */
  time: number;
  /** Whether it has had any call but an errand since it woke, and so is likely to have another. */
  isInUse: boolean;
}

/** The objects that are awake, by id. Each entry is set anew when it changes, so the oldest comes first. */
const awake = new Map<string, Activity>();

/** The objects that hold sockets. A message can wake one at any time. */
export const withSockets = new Set<string>();

export function activityOf(id: string): Activity | undefined {
  const activity = awake.get(id);
  return activity && (activity.calls > 0 || Date.now() < activity.time + SURELY_AWAKE_MS) ? activity : undefined;
}

export function noteActivity(id: string): Activity {
  const activity = activityOf(id) ?? { calls: 0, time: 0, isInUse: false };
  activity.time = Date.now();
  awake.delete(id);
  awake.set(id, activity);
  for (const [oldest, { time }] of awake) {
    if (Date.now() < time + SURELY_AWAKE_MS) break;
    if (!activityOf(oldest)) awake.delete(oldest);
  }
  return activity;
}

export async function whileAtWork<T>(id: string, work: () => Promise<T>): Promise<T> {
  noteActivity(id).calls++;
  try {
    return await work();
  } finally {
    noteActivity(id).calls--;
  }
}

export function noteAsleep(id: string): void {
  awake.delete(id);
}
