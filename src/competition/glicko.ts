// Glicko-2, by the steps of Mark Glickman's "Example of the Glicko-2 system".

export interface Strength {
  readonly rating: number;
  readonly deviation: number;
}

export interface Glicko extends Strength {
  readonly volatility: number;
}

export interface Encounter {
  readonly opponent: Strength;
  /** 1 for a win, 0.5 for a draw and 0 for a loss. */
  readonly score: number;
}

export const UNRATED: Glicko = { rating: 1500, deviation: 350, volatility: 0.06 };

/** Rating points to one unit of the system's own scale. */
export const SCALE = 173.7178;
/** How fast volatility may change. */
const TAU = 0.5;
/** Among players who are all being rated, volatility creeps up. After about 200,000 games it would wreck the rating. */
export const MAX_VOLATILITY = 0.1;
const TOLERANCE = 1e-6;

/** A player after one period with at least one game in it. */
export function afterPeriod(player: Glicko, games: readonly Encounter[]): Glicko {
  let information = 0;
  let surprise = 0;
  for (const { opponent, score } of games) {
    const weight = 1 / Math.sqrt(1 + (3 * (opponent.deviation / SCALE) ** 2) / Math.PI ** 2);
    const expected = 1 / (1 + Math.exp((-weight * (player.rating - opponent.rating)) / SCALE));
    information += weight ** 2 * expected * (1 - expected);
    surprise += weight * (score - expected);
  }
  const ownVariance = (player.deviation / SCALE) ** 2;
  const volatility = Math.min(
    MAX_VOLATILITY,
    nextVolatility(player.volatility, ownVariance + 1 / information, surprise / information),
  );
  const variance = 1 / (1 / (ownVariance + volatility ** 2) + information);
  const deviation = Math.min(UNRATED.deviation, SCALE * Math.sqrt(variance));
  return { rating: player.rating + SCALE * variance * surprise, deviation, volatility };
}

/** A player after periods without a game. */
export function afterIdling(player: Glicko, periods: number): Glicko {
  const { rating, volatility } = player;
  const deviation = Math.sqrt(player.deviation ** 2 + periods * (SCALE * volatility) ** 2);
  return { rating, deviation: Math.min(UNRATED.deviation, deviation), volatility };
}

/** Finds the root of the paper's f by the Illinois method, on the logarithm of the squared volatility. */
function nextVolatility(volatility: number, variance: number, improvement: number): number {
  const start = Math.log(volatility ** 2);
  const excess = improvement ** 2 - variance;
  const f = (x: number): number => {
    const squared = Math.exp(x);
    return (squared * (excess - squared)) / (2 * (variance + squared) ** 2) - (x - start) / TAU ** 2;
  };

  let a = start;
  let b = excess > 0 ? Math.log(excess) : start - TAU;
  while (excess <= 0 && f(b) < 0) b -= TAU;
  let [atA, atB] = [f(a), f(b)];
  while (Math.abs(b - a) > TOLERANCE) {
    const c = a + ((a - b) * atA) / (atB - atA);
    const atC = f(c);
    if (atC * atB <= 0) [a, atA] = [b, atB];
    else atA /= 2;
    [b, atB] = [c, atC];
  }
  return Math.exp(a / 2);
}
