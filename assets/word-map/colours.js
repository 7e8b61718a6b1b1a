// The ways to colour the points. Each gives a point's [red, green, blue], or null for a faint one, and a legend.

const rgb = hex => [1, 3, 5].map(at => parseInt(hex.slice(at, at + 2), 16));
const css = colour => `rgb(${colour.map(Math.round).join(" ")})`;
const blend = (one, other, share) => one.map((value, channel) => value + (other[channel] - value) * share);

// As in isocore/plots/style.py. All stay apart under the common colour blindnesses, on white and on black.
const SIDE_COLOURS = ["#2B83D0", "#E08214"].map(rgb), RIGHT = rgb("#1B9E77"), WRONG = rgb("#C2459B"), GREY = rgb("#8A8F98");
const AGREEMENT_RAMP = ["#7D1163", "#AE2380", "#D5609A", "#E3B95F", "#45AE85", "#0E8572", "#076060"].map(rgb);
const FREQUENCY_RAMP = ["#E8A317", "#D1566B", "#7A62D3", "#9AA9CC"].map(rgb);
const REGION_COLOURS = ["#E0453A", "#2B83D0", "#E3A008", "#1B9E77", "#C2459B", "#7A62D3", "#F07F2F", "#27B4C9", "#86B32D", "#A9714B", "#F285B6", "#6C8797"].map(rgb);

function along(ramp, share) {
  const place = clamp(share, 0, 1) * (ramp.length - 1);
  return blend(ramp[Math.floor(place)], ramp[Math.ceil(place)], place % 1);
}

// Each region takes the colour whose other regions are furthest from it.
function regionColours(words) {
  const taken = REGION_COLOURS.map(() => []);
  const colours = [];
  for (const region of new Set(words.regionOf)) { // in the order of their first words, which no score changes
    const [x, y] = words.centres[region];
    const rooms = taken.map(others => Math.min(...others.map(other => Math.hypot(other[0] - x, other[1] - y))));
    const best = rooms.indexOf(Math.max(...rooms));
    taken[best].push([x, y]);
    colours[region] = REGION_COLOURS[best];
  }
  return colours;
}

function colourings(words) {
  const ofRegion = regionColours(words), byRegion = point => ofRegion[words.regionOf[words.home(point)]];
  if (words.isMotion) return { region: { of: byRegion, ofRegion } };
  // The scale is the same for every pair. Even close spaces keep only about half of their neighbours.
  const top = words.tests ? 1 : 0.5, isScored = row => words.regions[words.regionOf[row]].agreement !== null;
  const longest = Math.max(...words.words.map(side => side.length));
  const all = {
    agreement: {
      title: "Agreement",
      of: point => (isScored(words.home(point)) ? along(AGREEMENT_RAMP, words.agreement.nearby[words.home(point)] / top) : null),
      legend: { title: `Agreement of the ${words.agreement.smoothedOver} nearest tested words`, ramp: AGREEMENT_RAMP, ends: ["0", top < 1 ? `${top}+` : "1"] },
    },
    language: {
      title: "Language",
      of: point => SIDE_COLOURS[words.side(point)],
      legend: { keys: words.names.map((name, side) => [name, SIDE_COLOURS[side]]) },
    },
    frequency: words.ordered && {
      title: "Frequency",
      of: point => along(FREQUENCY_RAMP, Math.sqrt(words.row(point) / longest)),
      legend: { title: "Frequency rank", ramp: FREQUENCY_RAMP, ends: ["1", count(longest)] },
    },
    right: words.tests && {
      title: "Right and wrong",
      of: point => (words.testOf.has(point) ? (words.test(point).rank === 1 ? RIGHT : WRONG) : null),
      legend: { keys: [["Right", RIGHT], ["Wrong", WRONG], ["Not tested", GREY]] },
    },
    region: { title: "Region", of: byRegion, ofRegion, legend: { title: "Region. A target word has that in which it ends up, rightly or not" } },
  };
  return Object.fromEntries(Object.entries(all).filter(([, colouring]) => colouring));
}
