// The treemap: a tile for each module, inside a frame for each folder.

/** @import { Module } from './model.mjs' */
import { action, counted, element, faint, percent, size, sum, swatch } from './dom.mjs';
import { root, shortPath } from './model.mjs';

/**
 * A module, a folder, or the modules of a folder that are too small to draw.
 * @typedef {object} Item
 * @property {string} name
 * @property {number} bytes
 * @property {Item[]} items The largest first.
 * @property {Module} [module]
 * @property {Item} [parent]
 * @property {number} [hue]
 */
/** @typedef {{ x: number, y: number, width: number, height: number }} Box */
/** @typedef {'bytesIn' | 'bytesOut'} Measure */

// In pixels. The least area bounds the number of tiles, however many modules there are.
const leastArea = 260;
const labelWidth = 42;
const labelHeight = 18;
const lineHeight = 14;
const framePadding = 2;

/** Orange is left out, as it marks effects. */
const hues = [215, 160, 275, 190, 330, 120, 245, 300, 85];

/** @param {Module[]} shown @param {Measure} measure */
function growTree(shown, measure) {
  /** @type {Item} */
  const top = { name: root, bytes: 0, items: [] };
  /** @type {Map<string, Item>} */
  const folders = new Map();
  for (const module of shown.filter(m => m[measure] > 0)) {
    const names = shortPath(module).split(/(?<=\/)/);
    let parent = top;
    let path = '';
    for (const name of names.slice(0, -1)) {
      let folder = folders.get((path += name));
      if (!folder) {
        folders.set(path, (folder = { name, bytes: 0, items: [] }));
        parent.items.push(folder);
      }
      parent = folder;
    }
    parent.items.push({ name: names[names.length - 1], bytes: module[measure], items: [], module });
  }
  settle(top);
  top.items.filter(isFolder).forEach((folder, i) => (folder.hue = hues[(i + 1) % hues.length]));
  return top;
}

/** Adds up and sorts a folder, and joins it with a folder that is all it holds. @param {Item} folder */
function settle(folder) {
  while (folder.items.length === 1 && !folder.items[0].module) {
    folder.name += folder.items[0].name;
    folder.items = folder.items[0].items;
  }
  for (const item of folder.items) {
    item.parent = folder;
    if (!item.module) settle(item);
  }
  folder.items.sort((a, b) => b.bytes - a.bytes);
  folder.bytes = sum(folder.items, item => item.bytes);
}

/** @param {Item} folder @param {Box} box */
const leastBytes = (folder, box) => (folder.bytes * leastArea) / (box.width * box.height);

/** Returns a folder's items, with those too small for a box as one. @param {Item} folder @param {Box} box */
function visibleItems(folder, box) {
  const firstSmall = folder.items.findIndex(item => item.bytes < leastBytes(folder, box));
  if (firstSmall < 0 || firstSmall === folder.items.length - 1) return folder.items;
  // If all are small, the largest are drawn all the same, so that zooming gets somewhere.
  const kept = firstSmall || Math.min(Math.floor((box.width * box.height) / leastArea / 2), folder.items.length - 2);
  const items = folder.items.slice(kept);
  return [...folder.items.slice(0, kept), { name: `${items.length} smaller`, bytes: sum(items, item => item.bytes), items, parent: folder }];
}

/**
 * Lays items out in rows along the shorter side, and ends a row when one more would make its tiles less square.
 * @param {Item[]} items
 * @param {Box} box
 */
function squarify(items, { x, y, width, height }) {
  const scale = (width * height) / sum(items, item => item.bytes);
  /** @type {Box[]} */
  const boxes = [];
  while (boxes.length < items.length) {
    const [start, side, isColumn] = [boxes.length, Math.min(width, height), width > height];
    let [end, area, best] = [start, 0, Infinity];
    for (; end < items.length; end++) {
      const [first, last] = [items[start].bytes * scale, items[end].bytes * scale];
      const square = ((area + last) / side) ** 2;
      const worst = Math.max(Math.max(first, last) / square, square / Math.min(first, last));
      if (worst > best) break;
      [area, best] = [area + last, worst];
    }
    const depth = area / side;
    let offset = 0;
    for (const item of items.slice(start, end)) {
      const length = (item.bytes * scale) / depth;
      boxes.push(isColumn ? { x, y: y + offset, width: depth, height: length } : { x: x + offset, y, width: length, height: depth });
      offset += length;
    }
    if (isColumn) [x, width] = [x + depth, width - depth];
    else [y, height] = [y + depth, height - depth];
  }
  return boxes;
}

/** @param {Item} item */
const isFolder = item => item.name.endsWith('/');

/** @param {Item} item @returns {number} */
const hueOf = item => item.hue ?? (item.parent ? hueOf(item.parent) : hues[0]);

/** @param {Item} item @returns {Item[]} */
const lineageOf = item => [...(item.parent ? lineageOf(item.parent) : []), item];

/** @param {Item} item */
const pathOf = item => lineageOf(item).filter(step => step === item || isFolder(step)).map(step => step.name).join('');

/** @param {Item} item @returns {Module[]} */
const modulesOf = item => (item.module ? [item.module] : item.items.flatMap(modulesOf));

/** Reports whether one of two paths is in the other. @param {string} a @param {string} b */
const overlap = (a, b) => a.startsWith(b) || b.startsWith(a);

/** Returns the folder of a tree that is nearest to an item of another tree. @param {Item} top @param {Item} item */
function counterpart(top, item) {
  const path = pathOf(item);
  for (let folder = top; ; ) {
    const inner = folder.items.find(child => isFolder(child) && pathOf(folder).length < path.length && overlap(path, pathOf(child)));
    if (!inner) return folder;
    folder = inner;
  }
}

/** Returns a name that breaks between its words, into as many lines as fit. @param {Item} item @param {Box} box */
function nameOf(item, box) {
  const words = item.name.split(/(?=[A-Z][a-z]|[._-])/);
  const name = element('span', {}, ...words.flatMap(word => [word, element('wbr', {})]));
  name.style.maxHeight = `${lineHeight * Math.floor((box.height - 2) / lineHeight)}px`;
  return name;
}

/** @type {Record<string, [number, number]>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Returns the nearest tile in a direction.
 * @param {Element} from
 * @param {HTMLElement[]} tiles
 * @param {[number, number]} direction
 */
function neighbour(from, tiles, [dx, dy]) {
  const a = from.getBoundingClientRect();
  let [nearest, least] = [/** @type {HTMLElement | undefined} */ (undefined), Infinity];
  for (const tile of tiles) {
    const b = tile.getBoundingClientRect();
    const ahead = dx ? (dx > 0 ? b.left - a.right : a.left - b.right) : dy > 0 ? b.top - a.bottom : a.top - b.bottom;
    const aside = dx ? Math.max(b.top - a.bottom, a.top - b.bottom) : Math.max(b.left - a.right, a.left - b.right);
    const distance = ahead + 4 * Math.max(aside + 4, 0);
    if (tile !== from && ahead > -1 && distance < least) [nearest, least] = [tile, distance];
  }
  return nearest;
}

export class Treemap {
  #crumbs = element('div', { className: 'crumbs' });
  #area = element('div', { id: 'treemap', role: 'group', ariaLabel: 'Treemap. Arrow keys move, Enter opens, Escape zooms out.' });
  #caption = element('p', { className: 'caption faint' });
  /** @type {Measure} */
  #measure = 'bytesOut';
  /** @type {Module[]} */
  #shown = [];
  #zoomed = growTree([], this.#measure);
  /** What the reader last zoomed in on. A filter may hide it for a while. */
  #chosen = this.#zoomed;
  #open;

  /** @param {(module: Module) => void} open */
  constructor(open) {
    this.#open = open;
    const measures = element('fieldset', { ariaLabel: 'Size of tiles' }, this.#choice('bytesOut', 'Bytes out'), this.#choice('bytesIn', 'Bytes in'));
    this.element = element('section', {}, element('div', { className: 'controls' }, this.#crumbs, measures), this.#area, this.#caption);
    this.#area.onkeydown = event => this.#press(event);
    this.#area.onmouseleave = () => this.#showLegend();
    new ResizeObserver(() => this.#draw()).observe(this.#area);
  }

  /** @param {Module[]} shown */
  show(shown) {
    this.#shown = shown;
    this.#zoomed = counterpart(growTree(shown, this.#measure), this.#chosen);
    this.#draw();
  }

  /** @param {Measure} measure @param {string} label */
  #choice(measure, label) {
    const onchange = () => {
      this.#measure = measure;
      this.show(this.#shown);
    };
    return element('label', {}, element('input', { type: 'radio', name: 'measure', checked: measure === this.#measure, onchange }), label);
  }

  #tiles() {
    return [...this.#area.querySelectorAll('button')];
  }

  /** @param {Item} folder */
  #zoom(folder) {
    this.#zoomed = this.#chosen = folder;
    this.#draw();
    this.#tiles()[0].focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const from = /** @type {HTMLElement} */ (event.target);
    if (event.key === 'Escape' && this.#zoomed.parent) {
      this.#zoom(this.#zoomed.parent);
    } else if (event.key in arrows && !event.altKey && !event.metaKey) {
      event.preventDefault();
      neighbour(from, this.#tiles(), arrows[event.key])?.focus();
    }
  }

  #showLegend() {
    if (this.#zoomed.bytes === 0) {
      const hasSources = this.#measure === 'bytesOut' && this.#shown.some(module => module.bytesIn > 0);
      this.#caption.replaceChildren(hasSources ? 'None of these modules has code in the bundle. “Bytes in” shows their sources.' : 'These modules have no bytes to draw.');
      return;
    }
    const removed = this.#measure === 'bytesIn' ? ' The faded part of a tile was removed.' : '';
    this.#caption.replaceChildren(`Choose a folder to zoom in, or a module to see why it is here.${removed} `, swatch(), ' has effects.');
  }

  #draw() {
    const folder = this.#zoomed;
    const crumbs = lineageOf(folder).map(item => {
      const name = item.name || './';
      return item === folder ? element('strong', {}, name) : action(() => this.#zoom(item), name);
    });
    this.#crumbs.replaceChildren(...crumbs, faint(` ${size(folder.bytes)} in ${counted(folder.bytes > 0 ? modulesOf(folder).length : this.#shown.length, 'module')}`));
    this.#showLegend();
    const hadFocus = this.#area.contains(document.activeElement);
    this.#area.replaceChildren();
    this.#area.hidden = folder.bytes === 0;
    this.#area.classList.toggle('few', modulesOf(lineageOf(folder)[0]).length < 10);
    const box = { x: 0, y: 0, width: this.#area.clientWidth, height: this.#area.clientHeight };
    if (box.width === 0) return;
    this.#drawItems(folder, box);
    const [first] = this.#tiles();
    first.tabIndex = 0;
    if (hadFocus) first.focus({ preventScroll: true });
  }

  /** @param {Item} folder @param {Box} outer */
  #drawItems(folder, outer) {
    const items = visibleItems(folder, outer);
    squarify(items, outer).forEach((box, i) => {
      const item = items[i];
      const inner = { x: box.x + framePadding, y: box.y + labelHeight, width: box.width - 2 * framePadding, height: box.height - labelHeight - framePadding };
      const isOpen = isFolder(item) && inner.width > labelWidth && inner.height > 2 * lineHeight && item.items[0].bytes >= leastBytes(item, inner);
      if (!isOpen) return this.#addTile(item, box, item.module ? 'tile' : 'tile group');
      this.#place(element('div', { className: 'frame' }), item, box);
      this.#addTile(item, { ...box, height: labelHeight }, 'tile label');
      this.#drawItems(item, inner);
    });
  }

  /** @param {Item} item @param {Box} box @param {string} className */
  #addTile(item, box, className) {
    const { module } = item;
    const held = modulesOf(item);
    const [bytesIn, bytesOut] = [sum(held, m => m.bytesIn), sum(held, m => m.bytesOut)];
    const effects = sum(held, m => m.effects.length);
    const path = pathOf(item).slice(root.length);
    const facts = `${size(bytesOut)} out, ${percent(bytesOut, bytesIn)} of ${size(bytesIn)} in${effects ? `; ${counted(effects, 'statement')} with effects` : ''}`;
    const tile = element('button', { className, tabIndex: -1, ariaLabel: `${path}: ${facts}` });
    if (box.width > labelWidth && box.height >= labelHeight) tile.append(nameOf(item, box), element('small', {}, size(item.bytes)));
    tile.classList.toggle('has-effects', effects > 0);
    if (this.#measure === 'bytesIn') tile.style.setProperty('--kept', `${(100 * bytesOut) / bytesIn}%`);
    tile.onclick = () => (module ? this.#open(module) : this.#zoom(item));
    const describe = () => this.#caption.replaceChildren(element('strong', {}, path), ` ${facts}`);
    tile.onmouseenter = describe;
    // The map is one stop of the Tab key.
    tile.onfocus = () => {
      for (const other of this.#tiles()) other.tabIndex = other === tile ? 0 : -1;
      describe();
    };
    this.#place(tile, item, box);
  }

  /** @param {HTMLElement} part @param {Item} item @param {Box} box */
  #place(part, item, { x, y, width, height }) {
    const [left, top] = [Math.round(x), Math.round(y)];
    Object.assign(part.style, { left: `${left}px`, top: `${top}px`, width: `${Math.round(x + width) - left}px`, height: `${Math.round(y + height) - top}px` });
    part.style.setProperty('--hue', String(hueOf(item)));
    this.#area.append(part);
  }
}
