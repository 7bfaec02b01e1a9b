// The cursor, and the value of every channel at it. Seeking applies or undoes the frames in between.

export class Timeline {
  constructor(film) {
    this.film = film;
    this.last = film.frames.length - 1;
    this.held = new Int32Array(film.channels.length);
    this.undo = film.frames.map(({ changes }) =>
      changes.map((number, at) => {
        if (at % 2 === 0) return number;
        const before = this.held[changes[at - 1]];
        this.held[changes[at - 1]] = number;
        return before;
      }),
    );
    this.held.fill(0);
    this.cursor = -1;
  }

  get frame() {
    return this.film.frames[this.cursor];
  }

  /** Moves the cursor, and returns what now differs, as { id, kind, address, value }. */
  seek(target) {
    const goal = Math.max(0, Math.min(this.last, target));
    const before = new Map();
    while (this.cursor !== goal) {
      const pairs = this.cursor < goal ? this.film.frames[++this.cursor].changes : this.undo[this.cursor--];
      for (let at = 0; at < pairs.length; at += 2) {
        if (!before.has(pairs[at])) before.set(pairs[at], this.held[pairs[at]]);
        this.held[pairs[at]] = pairs[at + 1];
      }
    }
    return [...before]
      .filter(([id, old]) => this.held[id] !== old)
      .map(([id]) => {
        const [kind, ...address] = this.film.channels[id];
        return { id, kind, address, value: this.film.values[this.held[id]] };
      });
  }

  /** The nearest frame in this direction that passes the test, or null. */
  find(direction, test) {
    for (let at = this.cursor + direction; at >= 0 && at <= this.last; at += direction) {
      if (test(this.film.frames[at])) return at;
    }
    return null;
  }
}
