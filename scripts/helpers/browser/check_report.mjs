// Usage: node check_report.mjs PROFILE PAGE SCREENSHOT_PREFIX [TEXT]
// Uses a report as a reader would. TEXT is markup that it must show as text.
import { readFileSync } from 'fs';
import { argv, exit } from 'process';
import { pathToFileURL } from 'url';
import { Tab } from './chromium.mjs';

const [profile, page, prefix, markup] = argv.slice(2);
const MOST_VISITED = 12;
const tab = new Tab(profile);

/** @param {boolean} holds @param {string} what */
function expect(holds, what) {
  if (!holds) throw new Error(`it is not true that ${what}`);
}

/** The tick that shows, and its pictures, which must decode. */
function moment() {
  return tab.run(async () => {
    const images = [...document.images].filter((image) => !image.hidden);
    await Promise.all(images.map((image) => image.decode()));
    const label = /** @type {Element} */ (document.querySelector('output span'));
    return { tick: parseInt(String(label.textContent).slice('tick '.length)), pictures: images.map((image) => image.src) };
  });
}

/** @param {Verdict} verdict @param {Film} film */
async function scrub({ failure_tick: failure }, { ticks, map }) {
  const opening = (await moment()).tick;
  // A game that dies does not arrive at the tick of its failure.
  if (failure !== undefined) expect(opening === failure || opening === failure - 1, 'it opens at the failure');
  await tab.press('Home');
  for (const [i, tick] of ticks.entries()) {
    const now = await moment();
    const picture = map.frames[i].sheet || map.backdrops[map.frames[i].backdrop];
    expect(now.tick === tick && now.pictures.some((source) => source.endsWith(picture)), `the arrow key leads to tick ${tick}`);
    await tab.press('ArrowRight');
  }
  await tab.click('[type=range]', 0.001);
  expect((await moment()).tick === ticks[0], 'the slider leads to the start');
  await tab.click('.timeline .span', 0.999);
  expect((await moment()).tick >= ticks[ticks.length - 2], 'the timeline leads to the end');
  await tab.press('Home');
  await tab.click('.play');
  await tab.until('it plays', () => /** @type {HTMLInputElement} */ (document.querySelector('[type=range]')).valueAsNumber > 0);
  await tab.press(failure === undefined ? 'End' : 'f');
  expect((await moment()).tick === (failure === undefined ? ticks[ticks.length - 1] : opening), 'a key leads on');
}

async function checkInert() {
  const alive = await tab.run(() => [...document.querySelectorAll('*')]
    .filter((element) => element.matches('marquee, iframe, img:not([src^="data:"], [hidden]), body script')
      || element.getAttributeNames().some((name) => name.startsWith('on')))
    .map((element) => element.tagName));
  expect(alive.length === 0, `no markup has come alive: ${alive}`);
  if (markup) expect(await tab.run((text) => document.body.innerText.includes(text), markup), 'the markup shows as text');
}

/** @param {Entry} entry @param {number} index */
async function visit({ verdict, course }, index) {
  if (index > 0) await tab.click(`nav a:nth-child(${index + 1})`);
  await tab.until(`${verdict.file} shows`, (file) => {
    const heading = document.querySelector('h2');
    return heading !== null && String(heading.textContent).endsWith(file);
  }, verdict.file);
  const film = course && course.film;
  if (film && film.ticks.length > 1) await scrub(verdict, film);
  await checkInert();
  await tab.captureWhole(`${prefix}-${index}.png`, index % 2 === 0 ? 'light' : 'dark', 1360);
  console.log(`${verdict.outcome}, ${film ? film.ticks.length : 0} pictures: ${JSON.stringify(verdict.file)}`);
}

async function check() {
  await tab.open(pathToFileURL(page).href);
  expect(await tab.run(() => document.querySelector('header') !== null), 'its script has run');
  await tab.resize(1360, 1085);
  await tab.capture(`${prefix}-top.jpg`);
  const text = readFileSync(page, 'utf8');
  const start = text.indexOf('{"run":');
  /** @type {PageReport} */
  const { entries } = JSON.parse(text.slice(start, text.indexOf('</script>', start)));
  for (const [index, entry] of entries.slice(0, MOST_VISITED).entries()) await visit(entry, index);
  await tab.captureWhole(`${prefix}-narrow.png`, 'light', 480);
}

check()
  .catch((error) => tab.complaints.push(String(error)))
  .then(() => tab.close())
  .then(() => {
    for (const complaint of tab.complaints) console.error(complaint);
    exit(tab.complaints.length === 0 ? 0 : 1);
  });
