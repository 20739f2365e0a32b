// Army and resources, with a line for each player.

/**
 * The least round number that is above `value`.
 * @param {number} value
 */
function roundCeiling(value) {
  const power = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  return (Math.floor(value / power) + 1) * power;
}

/** @param {string} colour @param {Content} label */
function swatch(colour, label) {
  const dot = html('i', { class: 'swatch' });
  dot.style.background = colour;
  return html('span', {}, dot, label);
}

/** @param {Tally} tally @param {Chart} chart @param {Playhead} playhead */
function chartView({ ticks, players }, { title, lines }, playhead) {
  const top = roundCeiling(Math.max(1, ...lines.map((line) => Math.max(...line))));
  // Players often have equal amounts. Each line is thinner than the one under it, so that all show.
  const paths = lines.map((line, i) => svg('polyline', {
    points: line.map((value, at) => `${ticks[at] / playhead.endTick},${1 - value / top}`).join(' '),
    stroke: players[i].colour,
    'stroke-width': 3 - (1.6 * i) / Math.max(lines.length - 1, 1),
  }));
  const plot = svg('svg', { viewBox: '0 0 1 1', preserveAspectRatio: 'none', role: 'img', 'aria-label': title }, ...paths);
  const values = lines.map(() => html('span'));
  playhead.watch(() => {
    const at = nearestIndex(ticks, playhead.tick);
    lines.forEach((line, i) => { values[i].textContent = line[at].toLocaleString('en'); });
  });
  return html('div', { class: 'chart' },
    html('h4', {}, title, html('span', { class: 'legend' }, ...values.map((value, i) => swatch(players[i].colour, value)))),
    html('div', { class: 'scale' }, html('span', {}, top.toLocaleString('en', { notation: 'compact' })), html('span', {}, '0')),
    playhead.span(html('div', { class: 'plot' }, plot)),
    html('div', { class: 'ends' }, html('span', {}, '0:00'), html('span', {}, playhead.shortClock(playhead.endTick))));
}

/** @param {Tally} tally @param {Playhead} playhead */
function chartsCard(tally, playhead) {
  if (tally.charts.length === 0) return null;
  const legend = tally.players.map(({ number, name, colour }) =>
    swatch(colour, name === '' || name === `Player ${number}` ? `Player ${number}` : `${name} (${number})`));
  const changing = tally.charts.filter(({ lines }) => lines.some((line) => line.some((value) => value !== line[0])));
  const steady = tally.charts.filter((chart) => !changing.includes(chart)).map(({ title, lines }) =>
    html('span', { class: 'legend' }, html('b', {}, title), ...lines.map((line, i) => swatch(tally.players[i].colour, line[0].toLocaleString('en')))));
  return card('Army and resources',
    html('p', { class: 'legend' }, ...legend),
    html('div', { class: 'charts' }, ...changing.map((chart) => chartView(tally, chart, playhead))),
    steady.length > 0 ? html('p', { class: 'steady' }, html('span', { class: 'quiet' }, 'Unchanging'), ...steady) : null);
}
