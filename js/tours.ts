import { c, host, nest, type C, type Declared } from './binding/index.js';
import { BadArgumentError } from './errors.js';
import { flatten, type Numbers } from './input.js';

export type Effort = Declared.TourEffort;
export type TourOptions = Declared.TourOptions;

export interface Tour {
  status: C.ww_tour_outcome;
  cost: number;
  /** The stops in the order of their visits, from 0. Empty unless a tour was found. */
  order: number[];
  /** Whether `cost` is proved to be the least. */
  optimal: boolean;
  lowerBound: number;
}

/** A tour on a map. */
export interface Itinerary<Step> extends Tour {
  path: Step[];
  /** Each leads to a `stop`, at `path[end]`. */
  legs: { stop: number; cost: number; end: number }[];
}

function asTour({ outcome, cost, optimal, lowerBound }: C.ww_tour, order: number[]): Tour {
  return { status: outcome, cost, order: outcome === 'found' ? order : [], optimal, lowerBound };
}

/** @internal */
export function asItinerary<Step>(
  tour: C.ww_tour,
  legs: C.ww_tour_leg[],
  path: Step[],
): Itinerary<Step> {
  const order = [0, ...legs.map(({ stop }) => stop).filter((stop) => stop !== 0)];
  return { ...asTour(tour, order), path, legs };
}

/** The cheapest order that visits every stop once, from stop 0. `costs[i][j]` is the cost from
 * stop i to stop j, or Infinity where there is no way. */
export function solveTour(costs: ArrayLike<Numbers>, options: TourOptions = {}): Tour {
  const flat = flatten(costs, 'the costs');
  if (flat.length !== costs.length ** 2) throw new BadArgumentError('the costs must be a square');
  const order = new Uint32Array(costs.length);
  const solved = c.ww_tour_solve(
    host(),
    flat,
    costs.length,
    nest('ww_tour_options', options),
    order,
  );
  return asTour(solved, [...order]);
}
