/** The units of time, in milliseconds. */
export enum Unit {
  Millisecond = 1,
  Second = 1000 * Millisecond,
  Minute = 60 * Second,
  Hour = 60 * Minute,
  Day = 24 * Hour,
}

/** Each unit under its symbol, the largest first. */
export const units: ReadonlyMap<string, Unit> = new Map([
  ['d', Unit.Day],
  ['h', Unit.Hour],
  ['m', Unit.Minute],
  ['s', Unit.Second],
  ['ms', Unit.Millisecond],
]);
