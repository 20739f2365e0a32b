// The summary, and the choice of a replay, which the address keeps after "#".

/** @param {PageReport} report */
function headline({ entries }) {
  const failures = entries.filter(({ verdict }) => !verdict.ok).length;
  const all = counted(entries.length, 'replay');
  return failures > 0 ? `${failures} of ${all} failed` : `${all} passed`;
}

/** @param {PageReport} report */
function summaryView(report) {
  const { run, entries } = report;
  const outcomes = new Map(entries.map(({ verdict }) => [verdict.outcome, verdict.ok]));
  const badges = [...outcomes].map(([outcome, ok]) =>
    badge(`${entries.filter(({ verdict }) => verdict.outcome === outcome).length} ${outcome}`, ok));
  const scope = [
    'Retake report',
    run.shard && `shard ${run.shard.index}/${run.shard.count}`,
    run.scenario && `tested with ${run.scenario}`,
  ];
  return html('header', {}, html('h1', {}, headline(report)), ...badges, aside(scope.filter(Boolean).join(' \u00b7 ')));
}

/** @param {Entry} entry */
function addressOf({ verdict }) {
  return `#${encodeURIComponent(verdict.file)}`;
}

/** @param {Entry} entry */
function folderOf({ verdict: { file } }) {
  return file.slice(0, file.lastIndexOf('/') + 1);
}

/** @param {Entry} entry @param {boolean} withFolder */
function replayLink(entry, withFolder) {
  const { file, ok, outcome, message } = entry.verdict;
  return html('a', { href: addressOf(entry), title: file },
    html('b', {}, file.slice(folderOf(entry).length)),
    badge(outcome, ok),
    withFolder ? html('span', { class: 'quiet folder' }, folderOf(entry)) : null,
    ok ? null : html('span', { class: 'quiet' }, message));
}

/** @param {HTMLAnchorElement[]} links */
function replayList(links) {
  const filter = html('input', { type: 'search', placeholder: 'Filter', 'aria-label': 'Filter the replays' });
  filter.addEventListener('input', () => {
    for (const link of links) link.hidden = !holdsWords(link, filter.value);
  });
  return html('nav', { class: 'card' }, filter, html('div', {}, ...links));
}

/** @param {PageReport} report */
function showReport(report) {
  const { entries } = report;
  const scattered = new Set(entries.map(folderOf)).size > 1;
  const links = entries.map((entry) => replayLink(entry, scattered));
  let view = html('main');
  document.title = `${headline(report)} - Retake`;
  document.body.replaceChildren(summaryView(report),
    html('div', { class: 'columns' }, entries.length > 1 ? replayList(links) : null, view));
  if (entries.length === 0) return;

  let playhead = new Playhead(entries[0]);
  const choose = () => {
    const chosen = Math.max(entries.findIndex((entry) => addressOf(entry) === location.hash), 0);
    links.forEach((link, i) => link.setAttribute('aria-current', String(i === chosen)));
    playhead.pause();
    playhead = new Playhead(entries[chosen]);
    const previous = view;
    view = replayView(entries[chosen], playhead);
    previous.replaceWith(view);
    scrollTo(0, 0);
  };
  addEventListener('hashchange', choose);
  addEventListener('keydown', (event) => scrubByKey(event, playhead));
  choose();
}

addEventListener('DOMContentLoaded', () => {
  const data = /** @type {HTMLScriptElement} */ (document.getElementById('data'));
  showReport(JSON.parse(data.text));
});
