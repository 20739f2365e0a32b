// Makes elements. Text only ever becomes a text node, so it cannot be markup.

/** @typedef {Node | string | null} Content */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number>} attributes
 * @param {Content[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) if (child !== null) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {Content[]} children
 */
function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {Content[]} children
 */
function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** @param {string} title @param {Content[]} children */
function card(title, ...children) {
  return html('section', { class: 'card' }, html('h3', {}, title), ...children);
}

/** @param {string} text */
function aside(text) {
  return html('p', { class: 'quiet' }, text);
}

/** @param {Content[]} cells */
function tableRow(cells) {
  return html('tr', {}, ...cells.map((cell) => html('td', {}, cell)));
}

/** @param {string[]} headings @param {HTMLTableRowElement[]} rows */
function table(headings, rows) {
  const head = html('tr', {}, ...headings.map((heading) => html('th', {}, heading)));
  return html('div', { class: 'rows' }, html('table', {}, html('thead', {}, head), html('tbody', {}, ...rows)));
}

/** @param {string} text @param {boolean} good */
function badge(text, good) {
  return html('span', { class: good ? 'badge good' : 'badge bad' }, inWords(text));
}

/** @param {string} name Such as "cut_short". */
function inWords(name) {
  return name.replace(/_/g, ' ');
}

/** @param {number} share From 0 to 1. */
function percent(share) {
  return `${100 * Math.min(share, 1)}%`;
}

/** @param {number} count @param {string} one */
function counted(count, one) {
  return `${count.toLocaleString('en')} ${one}${count === 1 ? '' : 's'}`;
}

/**
 * Whether an element's text has all these words, in any letter case.
 * @param {Element} element
 * @param {string} words
 */
function holdsWords(element, words) {
  const text = [...element.children].map((child) => child.textContent).join(' ').toLowerCase();
  return words.toLowerCase().split(' ').every((word) => text.includes(word));
}
