// The list of inputs and events, which follows the playhead.

/** @param {Happening} happening @param {Playhead} playhead */
function happeningRow({ tick, lane, type, player, text, entity }, playhead) {
  return tableRow([
    playhead.link(tick),
    html('span', { class: `type kind${lane}` }, inWords(type)),
    player === 0 ? '' : String(player),
    text,
    html('code', { class: 'quiet whole' }, entity),
  ]);
}

/** @param {Happenings} happenings @param {Playhead} playhead */
function eventsCard({ rows: happenings, total }, playhead) {
  if (total === 0) return null;
  const rows = happenings.map((happening) => happeningRow(happening, playhead));
  const list = table(['Time', 'What', 'Player', 'Detail', 'Entity'], rows);
  const filter = html('input', { type: 'search', placeholder: 'Filter', 'aria-label': 'Filter the events' });

  const follow = () => {
    rows.forEach((row, i) => {
      row.classList.toggle('now', happenings[i].tick === playhead.tick);
      row.classList.toggle('ahead', happenings[i].tick > playhead.tick);
    });
    // A list that moves under the pointer cannot be clicked in.
    if (list.matches(':hover')) return;
    const latest = rows.filter((row, i) => !row.hidden && happenings[i].tick <= playhead.tick).pop();
    list.scrollTop = latest ? latest.offsetTop - list.clientHeight / 2 : 0;
  };
  playhead.watch(follow);
  // It can scroll only once it is in the page.
  requestAnimationFrame(follow);
  filter.addEventListener('input', () => {
    rows.forEach((row) => { row.hidden = !holdsWords(row, filter.value); });
    follow();
  });

  const shortened = rows.length < total ? aside(`The ${rows.length} that matter most, of ${total.toLocaleString('en')}.`) : null;
  return card('Events', filter, list, shortened);
}
