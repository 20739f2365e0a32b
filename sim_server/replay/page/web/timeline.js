// What happened when, as a lane for each kind of thing.

/**
 * Round times, about eight of them.
 * @param {Playhead} playhead
 */
function timeAxis(playhead) {
  const tickSeconds = Math.max(playhead.tickMs, 1) / 1000;
  const seconds = playhead.endTick * tickSeconds;
  const round = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600].find((step) => seconds / step <= 8);
  const stride = (round || Math.ceil(seconds / 8 / 3600) * 3600) / tickSeconds;
  const axis = html('div', { class: 'axis' });
  for (let i = 0; Math.round(i * stride) <= playhead.endTick; ++i) {
    const tick = Math.round(i * stride);
    axis.append(playhead.place(html('span', {}, playhead.shortClock(tick)), tick));
  }
  return axis;
}

/** @param {number[]} bins @param {number} lane */
function laneBars(bins, lane) {
  const most = Math.max(...bins);
  const bars = bins.map((count, x) => (count === 0 ? '' : `M${x},1h.8v-${0.35 + (0.55 * count) / most}h-.8z`));
  return svg('svg', { class: `lane kind${lane}`, viewBox: `0 0 ${bins.length} 1`, preserveAspectRatio: 'none' },
    svg('path', { d: bars.join('') }));
}

/** @param {Course} course @param {Happenings} happenings @param {Playhead} playhead */
function timelineView(course, happenings, playhead) {
  const names = html('div', { class: 'names' });
  const lanes = html('div');
  /** @param {string} name @param {Element} lane */
  const add = (name, lane) => {
    names.append(html('span', {}, name));
    lanes.append(lane);
  };
  /** @param {HTMLElement[]} marks */
  const laneOf = (marks) => html('div', { class: 'lane' }, ...marks);

  if (course.film) add('Pictures', laneOf(course.film.ticks.map((tick) => playhead.place(html('i', { class: 'stop' }), tick))));
  if (course.markers.length > 0) {
    add('Markers', laneOf(course.markers.map(({ name, tick }) => playhead.place(html('i', { class: 'marker', title: name }), tick))));
  }
  happenings.lanes.forEach(({ name, bins }, lane) => {
    if (bins.some(Boolean)) add(name, laneBars(bins, lane));
  });
  if (course.last_tick !== undefined && course.last_tick < course.end_tick) {
    lanes.append(playhead.place(html('i', { class: 'unreached', title: 'The game does not get this far' }), course.last_tick));
  }
  lanes.append(timeAxis(playhead));
  return html('div', { class: 'timeline' }, names, playhead.span(lanes));
}
