export type SeatIndex = 0 | 1;
export type Pair<T> = readonly [T, T];

export const SEATS: Pair<SeatIndex> = [0, 1];

export function otherSeat(seat: SeatIndex): SeatIndex {
  return seat === 0 ? 1 : 0;
}

export function withSeat<T>(pair: Pair<T>, seat: SeatIndex, value: T): Pair<T> {
  return seat === 0 ? [value, pair[1]] : [pair[0], value];
}

export function mapSeats<T>(make: (seat: SeatIndex) => T): Pair<T> {
  return [make(0), make(1)];
}
