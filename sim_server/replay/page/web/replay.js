// All that is known of one replay.

/** @param {Entry} entry @param {Playhead} playhead */
function verdictHeading({ verdict, course }, playhead) {
  const facts = [
    course && course.scenario,
    course && course.take,
    course && `${playhead.shortClock(course.end_tick)} long`,
    `${counted(verdict.ticks_checked, 'tick')} checked`,
    verdict.rules && `${verdict.rules.game} rules ${verdict.rules.version}`,
    verdict.final_hash && `hash ${verdict.final_hash}`,
  ];
  return html('section', { class: verdict.ok ? 'card verdict good' : 'card verdict bad' },
    html('h2', {}, badge(verdict.outcome, verdict.ok), verdict.file),
    html('p', { class: 'message' }, verdict.message),
    course && course.note ? html('blockquote', {}, course.note) : null,
    aside(facts.filter(Boolean).join(' \u00b7 ')));
}

/** @param {Verdict} verdict @param {Playhead} playhead */
function expectationsCard({ expectations }, playhead) {
  if (expectations.length === 0) return null;
  const rows = expectations.map(({ ok, text, tick, message }) => {
    const state = ok || tick !== undefined ? badge(ok ? 'holds' : 'broken', ok) : html('span', { class: 'badge' }, 'undecided');
    return tableRow([state, html('code', {}, text), playhead.link(tick), message]);
  });
  return card('Expectations', table(['', 'Expectation', 'Decided', 'What happened'], rows));
}

/** @param {Verdict} verdict */
function fieldsCard({ fields, fields_tick: tick, fields_total: total }) {
  if (fields.length === 0) return null;
  /** @param {string | undefined} text */
  const value = (text) => (text === undefined ? html('span', { class: 'quiet' }, 'absent') : html('code', {}, text));
  const rows = fields.map(({ name, recorded, played }) => tableRow([value(name), value(recorded), value(played)]));
  return card(`Fields that differ at tick ${tick}`,
    table(['Field', 'In the replay', 'In this build'], rows),
    total > fields.length ? aside(`The first ${fields.length} of ${total}.`) : null);
}

/** @param {Verdict} verdict @param {Playhead} playhead */
function impactCard({ impact }, playhead) {
  if (!impact) return null;
  const { first_difference: first, first_fields: fields, changes } = impact;
  const rows = changes.map(({ tick, kind, text }) => tableRow([playhead.link(tick), inWords(kind), text]));
  return card('Impact of the scenario',
    first === undefined ? aside('It plays as it did.') : html('p', {}, 'It first differs at ', playhead.link(first), '.'),
    rows.length > 0 ? table(['Time', 'Kind', 'Change'], rows) : null,
    ...fields.map((field) => html('p', { class: 'quiet' }, html('code', {}, field))));
}

/** @param {Course} course @param {Playhead} playhead */
function markersCard({ markers }, playhead) {
  if (markers.length === 0) return null;
  const rows = markers.map(({ tick, name, author, note }) => tableRow([playhead.link(tick), name, author, note]));
  return card('Markers', table(['Time', 'Name', 'By', 'Note'], rows));
}

/** @param {Entry} entry @param {Playhead} playhead */
function playbackCard({ verdict, course, excuse }, playhead) {
  if (!course || !course.happenings) return card('Playback', aside(`It was not played for this page: ${excuse}.`));
  const stopped = course.last_tick !== undefined && course.last_tick < course.end_tick;
  return html('section', { class: 'card' },
    course.film ? html('div', { class: 'views' }, ...filmViews(course.film, playhead)) : aside(`No pictures: ${course.no_film}.`),
    playhead.stops.length > 1 ? transport(playhead) : null,
    timelineView(course, course.happenings, playhead),
    stopped ? aside(`The game does not get past tick ${course.last_tick}.`) : null,
    verdict.outcome === 'diverged' ? aside('This is how this build plays it, which from the failure on is not what was recorded.') : null);
}

/** @param {Entry} entry @param {Playhead} playhead */
function replayView(entry, playhead) {
  const { verdict, course } = entry;
  return html('main', {},
    verdictHeading(entry, playhead),
    expectationsCard(verdict, playhead),
    playbackCard(entry, playhead),
    fieldsCard(verdict),
    impactCard(verdict, playhead),
    course && course.tally ? chartsCard(course.tally, playhead) : null,
    course && markersCard(course, playhead),
    course && course.happenings ? eventsCard(course.happenings, playhead) : null);
}
