// The pictures, and the controls that scrub them.

/** @param {HTMLImageElement} image @param {string} webp In base64. */
function showPicture(image, webp) {
  const source = `data:image/webp;base64,${webp}`;
  image.hidden = webp === '';
  if (webp !== '' && image.src !== source) image.src = source;
}

/** @param {Reel} reel @param {string} caption @param {Playhead} playhead */
function reelView(reel, caption, playhead) {
  const backdrop = html('img', { alt: caption, decoding: 'sync' });
  const sheet = html('img', { alt: '', decoding: 'sync' });
  playhead.watch(() => {
    const frame = reel.frames[playhead.index];
    showPicture(backdrop, reel.backdrops[frame.backdrop]);
    showPicture(sheet, frame.sheet);
  });
  return html('figure', {}, backdrop, sheet, html('figcaption', {}, caption));
}

/** @param {Film} film @param {Playhead} playhead */
function filmViews({ map, close_up: closeUp, crop }, playhead) {
  const whole = reelView(map, 'Map', playhead);
  if (!closeUp || !crop) return [whole];
  const outline = html('i', { class: 'outline' });
  outline.style.left = percent((crop.x - crop.width / 2) / crop.map_width);
  outline.style.bottom = percent((crop.z - crop.width / 2) / crop.map_width);
  outline.style.width = outline.style.height = percent(crop.width / crop.map_width);
  whole.append(outline);
  return [whole, reelView(closeUp, `Around ${Math.round(crop.x)},${Math.round(crop.z)}`, playhead)];
}

/** @param {Playhead} playhead */
function distanceFromFailure({ tick, failure }) {
  if (failure === undefined) return '';
  if (tick === failure) return 'the failure';
  return `${counted(Math.abs(tick - failure), 'tick')} ${tick < failure ? 'before' : 'after'} the failure`;
}

/** @param {Playhead} playhead */
function transport(playhead) {
  const play = html('button', { class: 'play', title: 'Space' });
  const slider = html('input', { type: 'range', max: playhead.stops.length - 1, 'aria-label': 'Moment' });
  const time = html('b');
  const detail = html('span', { class: 'quiet' });
  play.addEventListener('click', () => playhead.playOrPause());
  slider.addEventListener('input', () => playhead.moveTo(slider.valueAsNumber));
  playhead.watch(() => {
    const { tick } = playhead;
    play.textContent = playhead.playing ? 'Pause' : 'Play';
    slider.valueAsNumber = playhead.index;
    slider.setAttribute('aria-valuetext', playhead.clock(tick));
    time.textContent = playhead.clock(tick);
    time.classList.toggle('failing', tick === playhead.failure);
    detail.textContent = [`tick ${tick}`, distanceFromFailure(playhead)].filter(Boolean).join(', ');
  });
  const { failure } = playhead;
  const back = failure === undefined ? null : html('button', { title: 'F' }, 'To the failure');
  if (back) back.addEventListener('click', () => playhead.seek(Number(failure)));
  return html('div', { class: 'transport' }, play, slider, html('output', {}, time, detail), back);
}

/** @param {KeyboardEvent} event @param {Playhead} playhead */
function scrubByKey(event, playhead) {
  const { target } = event;
  const typing = target instanceof HTMLInputElement && target.type === 'search';
  const pressing = target instanceof HTMLButtonElement && event.key === ' ';
  if (typing || pressing || event.altKey || event.ctrlKey || event.metaKey) return;
  switch (event.key) {
    case 'ArrowLeft': playhead.moveTo(playhead.index - 1); break;
    case 'ArrowRight': playhead.moveTo(playhead.index + 1); break;
    case 'Home': playhead.seek(0); break;
    case 'End': playhead.seek(playhead.endTick); break;
    case ' ': playhead.playOrPause(); break;
    case 'f':
    case 'F':
      if (playhead.failure !== undefined) playhead.seek(playhead.failure);
      break;
    default: return;
  }
  event.preventDefault();
}
