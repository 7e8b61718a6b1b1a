// The data of isocore/plots/word_maps/data.py. A point is a source word's row, or a target word's row after those.

const SOURCE = 0, TARGET = 1;
const folded = word => word.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
const mean = values => values.reduce((sum, value) => sum + value, 0) / values.length;
const quantile = (values, share) => Float64Array.from(values).sort()[Math.floor(share * (values.length - 1))];
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const count = number => number.toLocaleString("en");
const score = value => value.toFixed(2);

class Words {
  constructor(data) {
    Object.assign(this, data);
    this.all = data.words.flat();
    this.sources = data.words[SOURCE].length;
    this.isMotion = !data.agreement; // the source alone is a motion in which nothing moves
    this.moves = data.frames.length > 1;
    this.unlabelled = new Set(data.unlabelled);
    this.listed = this.all.map(() => []); // each point's translations in the lexicon
    for (const [source, target] of data.pairs) {
      this.listed[source].push(this.sources + target);
      this.listed[this.sources + target].push(source);
    }
    this.testOf = new Map(data.agreement?.rows.map((row, place) => [row, place]));
    const depth = point => this.row(point) / data.words[this.side(point)].length;
    this.byFrequency = Uint32Array.from(this.all.keys()).sort((one, other) => depth(one) - depth(other) || one - other);
    this.x = new Float32Array(this.all.length);
    this.y = new Float32Array(this.all.length);
    for (let row = 0; row < this.sources; row++) [this.x[row], this.y[row]] = data.points.slice(2 * row, 2 * row + 2);
    this.members = data.regions.map(() => []);
    data.regionOf.forEach((region, row) => this.members[region].push(row));
    this.centres = this.members.map(rows => [this.x, this.y].map(axis => quantile(rows.map(row => axis[row]), 0.5)));
    this.moveTo(this.isMotion ? 0 : data.frames.length - 1);
  }

  side(point) { return point < this.sources ? SOURCE : TARGET; }
  row(point) { return point < this.sources ? point : point - this.sources; }
  point(side, row) { return row + side * this.sources; }

  // The source word that speaks for a point: in a motion its translation, and else the one that the map puts it beside.
  home(point) {
    if (point < this.sources) return point;
    return this.isMotion ? this.listed[point][0] : this.frames.at(-1).hosts[point - this.sources];
  }

  // Put the target's words between two frames. One that a frame lacks has no place there.
  moveTo(time) {
    this.time = time;
    const from = this.frames[Math.floor(time)], to = this.frames[Math.ceil(time)], share = time % 1;
    for (let row = 0; row < from.hosts.length; row++) {
      const start = from.hosts[row] < 0 ? to : from, end = to.hosts[row] < 0 ? from : to;
      const absent = (share < 0.5 ? from : to).hosts[row] < 0;
      this.x[this.sources + row] = absent ? NaN : start.points[2 * row] * (1 - share) + end.points[2 * row] * share;
      this.y[this.sources + row] = start.points[2 * row + 1] * (1 - share) + end.points[2 * row + 1] * share;
    }
  }

  find(word, side) {
    const row = this.words[side].indexOf(word);
    return row >= 0 ? this.point(side, row) : this.search(word).find(point => this.folded[point] === folded(word));
  }

  // The very spelling first, then other cases and accents, then words that begin so, then words that contain it.
  search(typed, most = 8) {
    this.folded ??= this.all.map(folded);
    const text = folded(typed), tiers = [[], [], [], []];
    for (const point of text ? this.byFrequency : []) {
      const word = this.folded[point], at = word.indexOf(text);
      if (at >= 0) tiers[this.all[point] === typed ? 0 : word === text ? 1 : at === 0 ? 2 : 3].push(point);
    }
    return tiers.flat().slice(0, most);
  }

  candidates(row) { return this.lookups.candidates[row].map(other => this.point(TARGET, other)); }

  neighbours(point) {
    const side = this.side(point);
    return this.lookups.neighbours[side][this.row(point)].map(row => this.point(side, row));
  }

  // A point's counterpart: a listed translation, if possible one that the map finds too, and else the map's choice.
  partner(point) {
    const found = point >= this.sources ? [this.home(point)] : this.lookups ? this.candidates(point) : [];
    return found.find(other => this.listed[point].includes(other)) ?? this.listed[point][0] ?? found[0];
  }

  // The scores of some source words, as isocore/atlas/regions.py gives them for a region.
  scores(rows) {
    const { values, leastTested, dependence } = this.agreement;
    const places = rows.map(row => this.testOf.get(row)).filter(place => place !== undefined), tested = places.length;
    if (tested < leastTested) return { tested, agreement: null };
    const over = name => mean(places.map(place => this.agreement[name][place]));
    const agreement = over("values"), variance = mean(places.map(place => (values[place] - agreement) ** 2)), z = 1.96;
    const [low, high] = [-1, 1].map(sign => {
      const end = (tested * agreement + z * z / 2 + sign * z * Math.sqrt(tested * variance + z * z / 4)) / (tested + z * z);
      return clamp(agreement + Math.sqrt(dependence) * (end - agreement), 0, 1);
    });
    return { tested, agreement, low, high, chance: over("chance"), by_frequency: over("by_frequency"), expected: over("expected") };
  }

  test(row) {
    const found = this.tests?.[this.testOf.get(row)];
    return found && { rank: found[0], listed: found[1], first: found[2] };
  }

  // Source rows as text for an address: the space's fingerprint, then a bit for each row. ui/widgets/word_list.py reads it.
  encode(rows) {
    const bytes = new Uint8Array((rows.at(-1) >> 3) + 1);
    for (const row of rows) bytes[row >> 3] |= 128 >> (row & 7);
    return `${this.fingerprint}.${btoa(String.fromCharCode(...bytes)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  }

  decode(text) {
    const [, fingerprint, bits] = /^(\w+)\.((?:[\w-]{4})*(?:[\w-]{2,3})?)$/.exec(text) ?? [];
    if (fingerprint !== this.fingerprint) return [];
    const bytes = atob(bits.replaceAll("-", "+").replaceAll("_", "/"));
    return [...Array(this.sources).keys()].filter(row => bytes.charCodeAt(row >> 3) & (128 >> (row & 7)));
  }
}
