import { Unit, units } from './units.js';

export interface FormatOptions {
  /** The smallest unit to show. What is left over is dropped. */
  precision?: Unit;
}

/** Writes milliseconds as a text such as "1h 30m". */
export function format(milliseconds: number, { precision = Unit.Millisecond }: FormatOptions = {}): string {
  const parts: string[] = [];
  for (const [symbol, unit] of units) {
    const amount = Math.floor(milliseconds / unit);
    if (unit >= precision && amount > 0) parts.push(amount + symbol);
    milliseconds %= unit;
  }
  return parts.join(' ') || '0s';
}
