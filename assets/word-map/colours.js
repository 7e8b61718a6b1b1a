// The ways to colour the points. Each gives a point's [red, green, blue], or null for a faint one, and a legend.

const rgb = hex => [1, 3, 5].map(at => parseInt(hex.slice(at, at + 2), 16));
const css = colour => `rgb(${colour.map(Math.round).join(" ")})`;
const blend = (one, other, share) => one.map((value, channel) => value + (other[channel] - value) * share);

// As in isocore/plots/style.py. All stay apart under the common colour blindnesses, on white and on black.
const SIDE_COLOURS = ["#2B83D0", "#E08214"].map(rgb), RIGHT = rgb("#1B9E77"), WRONG = rgb("#C2459B"), GREY = rgb("#8A8F98");
const AGREEMENT_RAMP = ["#A81C7D", "#D9699B", "#E3B95F", "#4FB286", "#0A7A6C"].map(rgb);
const FREQUENCY_RAMP = ["#E8A317", "#D1566B", "#7A62D3", "#9AA9CC"].map(rgb);
const REGION_COLOURS = ["#E0453A", "#2B83D0", "#E3A008", "#1B9E77", "#C2459B", "#7A62D3", "#F07F2F", "#27B4C9", "#86B32D", "#A9714B", "#F285B6", "#6C8797"].map(rgb);

function along(ramp, share) {
  const place = clamp(share, 0, 1) * (ramp.length - 1);
  return blend(ramp[Math.floor(place)], ramp[Math.ceil(place)], place % 1);
}

// A range of tenths around most values. It reaches at least 0.4, so that a pair which fails never looks green.
function agreementRange(words) {
  const { nearby } = words.agreement, top = Math.max(Math.ceil(10 * quantile(nearby, 0.97)), 4);
  return [clamp(Math.floor(10 * quantile(nearby, 0.03)), 0, top - 4) / 10, top / 10];
}

// Each region takes the colour whose other regions are furthest from it.
function regionColours(words) {
  const taken = REGION_COLOURS.map(() => []);
  return words.centres.map(([x, y]) => {
    const rooms = taken.map(others => Math.min(...others.map(other => Math.hypot(other[0] - x, other[1] - y))));
    const best = rooms.indexOf(Math.max(...rooms));
    taken[best].push([x, y]);
    return REGION_COLOURS[best];
  });
}

function colourings(words) {
  const ofRegion = regionColours(words), byRegion = point => ofRegion[words.regionOf[words.home(point)]];
  if (words.isMotion) return { region: { of: byRegion, ofRegion } };
  const [low, high] = agreementRange(words), longest = Math.max(...words.words.map(side => side.length));
  const all = {
    agreement: {
      title: "Agreement",
      of: point => along(AGREEMENT_RAMP, (words.agreement.nearby[words.home(point)] - low) / (high - low)),
      legend: { title: `Agreement of the ${words.agreement.smoothedOver} nearest tested words`, ramp: AGREEMENT_RAMP, ends: [low, high].map(end => end.toFixed(1)) },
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
    region: { title: "Region", of: byRegion, ofRegion, legend: { title: "A target word has the colour of the region in which it ends up" } },
  };
  return Object.fromEntries(Object.entries(all).filter(([, colouring]) => colouring));
}
