// How far rows climb or fall across the paper, from place to place down it. Curled paper moves prices half a row from
// their names, and short lines do not show their own slant, so the slant is taken that lines up the most of them.

/** Two lines that may be in one row: where they are, how far apart across, and how far out of level, all in line heights. */
export interface Pairing {
  y: number;
  run: number;
  rise: number;
}

/** The rises tried, in line heights over the whole width. */
const RISES = [-1.05, -0.9, -0.75, -0.6, -0.45, -0.3, -0.15, 0, 0.15, 0.3, 0.45, 0.6, 0.75, 0.9, 1.05];
const BAND = 2;
const SCATTER = 0.16;
/** Costs are in lined-up pairs: for being off level in a band, and for changing from one band to the next. */
const TILT_COST = 0.3;
const BEND_COST = 2.2;

/** Gives the slope at a height. Viterbi over bands of the paper. */
export function slantOf(pairings: Pairing[], width: number): (y: number) => number {
  const far = pairings.filter(({ run }) => Math.abs(run) > width / 4);
  const top = Math.min(...far.map(({ y }) => y));
  const bandOf = (y: number) => Math.floor((y - top) / BAND);
  const gains: (number[] | undefined)[] = [];
  for (const { y, run, rise } of far) {
    gains[bandOf(y)] = RISES.map((tried, index) => {
      const miss = (rise - (tried * run) / width) / SCATTER;
      return (gains[bandOf(y)]?.[index] ?? 0) + Math.exp(-0.5 * miss * miss);
    });
  }
  let scores = RISES.map(() => 0);
  const trail = Array.from(gains, (gain) => {
    const reach = (from: number, to: number) =>
      (scores[from] as number) - BEND_COST * Math.abs((RISES[from] as number) - (RISES[to] as number));
    const sources = RISES.map((_, to) =>
      RISES.reduce((best, _rise, from) => (reach(from, to) > reach(best, to) ? from : best), to),
    );
    scores = sources.map((from, to) => reach(from, to) + (gain?.[to] ?? 0) - TILT_COST * Math.abs(RISES[to] as number));
    return sources;
  });
  const path: number[] = [];
  for (let band = trail.length - 1, state = scores.indexOf(Math.max(...scores)); band >= 0; band--) {
    path[band] = (RISES[state] as number) / width;
    state = trail[band]?.[state] as number;
  }
  return (y) => path[Math.max(0, Math.min(path.length - 1, bandOf(y)))] ?? 0;
}
