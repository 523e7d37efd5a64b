import { units } from './units.js';

/** Returns the milliseconds in a text such as "1h 30m". */
export function parse(text: string): number {
  let total = 0;
  for (const part of text.trim().split(/\s+/)) {
    const [, amount, symbol = ''] = /^(\d+(?:\.\d+)?)([a-z]+)$/.exec(part) ?? [];
    const unit = units.get(symbol);
    if (unit === undefined) throw new SyntaxError(`"${part}" is not a length of time`);
    total += Number(amount) * unit;
  }
  return total;
}
