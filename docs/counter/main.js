import { n, increment } from './counter.js';

increment();
console.log(n);
