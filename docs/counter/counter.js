export let n = 0;
export function increment() { n++; }
