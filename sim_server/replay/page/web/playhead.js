// The moment that all parts of a replay's page show.

/** @param {number[]} values Not empty. @param {number} wanted */
function nearestIndex(values, wanted) {
  const gaps = values.map((value) => Math.abs(value - wanted));
  return gaps.indexOf(Math.min(...gaps));
}

/** It rests only on ticks that have a picture or, without pictures, a sample. */
class Playhead {
  /** @param {Entry} entry */
  constructor({ verdict, course }) {
    const samples = course && (course.film || course.tally);
    const rules = course || verdict.rules;
    this.stops = samples && samples.ticks.length > 0 ? samples.ticks : [0];
    this.tickMs = rules ? rules.tick_ms : 0;
    this.endTick = Math.max(course ? course.end_tick : 0, 1);
    this.failure = verdict.failure_tick;
    const worst = verdict.impact && verdict.impact.changes[0];
    const openings = [this.failure, worst && worst.tick, this.endTick];
    this.index = nearestIndex(this.stops, Number(openings.find((tick) => tick !== undefined)));
    /** @type {(() => void)[]} */
    this.watchers = [];
    this.timer = 0;
  }

  get tick() { return this.stops[this.index]; }
  get playing() { return this.timer !== 0; }

  /** @param {() => void} watcher Called now, and after each change. */
  watch(watcher) {
    this.watchers.push(watcher);
    watcher();
  }

  /** @param {number} index @param {boolean} playing */
  moveTo(index, playing = false) {
    const last = this.stops.length - 1;
    const lingers = this.stops[index] === this.failure;
    clearTimeout(this.timer);
    this.index = Math.max(0, Math.min(index, last));
    this.timer = playing && index < last ? setTimeout(() => this.moveTo(index + 1, true), lingers ? 1000 : 220) : 0;
    for (const watcher of this.watchers) watcher();
  }

  /** @param {number} tick */
  seek(tick) { this.moveTo(nearestIndex(this.stops, tick)); }

  pause() { this.moveTo(this.index); }

  playOrPause() {
    if (this.playing) this.pause();
    else this.moveTo(this.index === this.stops.length - 1 ? 0 : this.index, true);
  }

  /**
   * "0:45.3" or "1:02:03.0".
   * @param {number} tick
   */
  clock(tick) {
    const tenths = Math.floor((tick * this.tickMs) / 100);
    const minutes = Math.floor(tenths / 600);
    const seconds = ((tenths % 600) / 10).toFixed(1).padStart(4, '0');
    if (minutes < 60) return `${minutes}:${seconds}`;
    return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}:${seconds}`;
  }

  /**
   * Without tenths that are zero.
   * @param {number} tick
   */
  shortClock(tick) { return this.clock(tick).replace(/\.0$/, ''); }

  /**
   * A time that leads to its picture.
   * @param {number | undefined} tick
   */
  link(tick) {
    if (tick === undefined) return null;
    const link = html('button', { class: 'time', title: `Tick ${tick}` }, this.clock(tick));
    link.addEventListener('click', () => this.seek(tick));
    return link;
  }

  /**
   * Lets `area` stand for the whole time: it shows the failure and the playhead, and can be dragged in.
   * @param {HTMLElement} area
   */
  span(area) {
    const cursor = html('i', { class: 'cursor' });
    if (this.failure !== undefined) area.append(this.place(html('i', { class: 'cursor failure' }), this.failure));
    area.append(cursor);
    area.classList.add('span');
    this.watch(() => this.place(cursor, this.tick));
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const box = area.getBoundingClientRect();
      this.seek(((event.clientX - box.left) / box.width) * this.endTick);
    };
    area.addEventListener('pointerdown', (event) => {
      area.setPointerCapture(event.pointerId);
      follow(event);
    });
    area.addEventListener('pointermove', (event) => {
      if (area.hasPointerCapture(event.pointerId)) follow(event);
    });
    return area;
  }

  /**
   * Puts an element of a span at its tick.
   * @param {HTMLElement} element
   * @param {number} tick
   */
  place(element, tick) {
    element.style.left = percent(tick / this.endTick);
    return element;
  }
}
