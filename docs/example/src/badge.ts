import styles from './badge.module.css';
import { format } from './format.js';
import { Unit } from './units.js';

/** Makes an element that shows a length of time. It needs `timespan/style.css`. */
export function badge(milliseconds: number): HTMLElement {
  const element = document.createElement('time');
  element.className = milliseconds < Unit.Hour ? styles.badge : styles.long;
  element.dateTime = `PT${milliseconds / Unit.Second}S`;
  element.textContent = format(milliseconds);
  return element;
}
