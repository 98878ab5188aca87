// A path that is asked for but not walked.
import { Arena, Handle, Out, c, keep, refuse, type C } from '../binding/index.js';
import { abilitiesOf, blocksLeft, checkMovements } from './abilities.js';
import { effectsOf, rulesOf } from './bot-state.js';
import { mobsNear } from './entities.js';
import type { Goal } from './goals/goal.js';
import type { XYZCoordinates } from './move.js';
import type { Movements } from './movements.js';
import { asPath, type ComputedPath } from './paths.js';
import { checkedCell, keepGoals, plannerGoalsOf } from './planner-goals.js';
import type { Loan } from './planner-pool.js';
import type { WorldCopy } from './world-copy.js';

/** @internal */
export const WIDEST_RADIUS = 2 ** 30;
const START_WITHIN = 2;
/** @internal */
export const SHORTEST_SLICE_MS = 0.1;

export interface SearchOptions {
  /** Default true: nodes are where the feet will be. With false they are whole cells. */
  optimizePath?: boolean;
  /** Default true. With false, entries of your own in `entityIntersections` count. */
  resetEntityIntersects?: boolean;
  /** Milliseconds of searching in all. */
  timeout?: number;
  /** Milliseconds of searching before each result. */
  tickTimeout?: number;
  searchRadius?: number;
  /** Takes the place of `startPos`. */
  startMove?: XYZCoordinates & { remainingBlocks?: number };
}

/** What every search has in common. To the planner a limit of 0 means none.
 * @internal */
export function planOptions(timeout: number, searchRadius: number) {
  if (!(timeout >= 0)) refuse('the timeout', 'a number of milliseconds', timeout);
  if (Number.isNaN(Number(searchRadius))) refuse('searchRadius', 'a number', searchRadius);
  const radius = searchRadius < 0 ? 0 : Math.min(Math.max(searchRadius, 1), WIDEST_RADIUS);
  return {
    maxMs: Math.max(timeout, Number.MIN_VALUE),
    radius: Math.ceil(radius),
    nearest: true,
    workLast: true,
  };
}

function startCell({ world }: WorldCopy, at: XYZCoordinates): C.ww_cell | undefined {
  const [feet, cell] = [checkedCell(at, 'the start'), new Out<C.ww_cell>()];
  // Whole numbers name a block, not the corner between four.
  const inward = at.x === feet.x && at.z === feet.z ? 0.5 : 0;
  const found =
    c.ww_world_start_cell(world, at.x + inward, at.y, at.z + inward, cell) ||
    c.ww_world_nearest_stand(world, feet, START_WITHIN, cell);
  return found ? cell.value : undefined;
}

/** Frees itself with its last result, with the copy of the world, or as garbage.
 * @internal */
export class Search extends Handle {
  readonly #loan?: Loan;
  readonly #blocks: number;
  readonly #began = performance.now();

  constructor(
    private readonly copy: WorldCopy,
    movements: Movements,
    from: XYZCoordinates,
    goal: Goal,
    private readonly options: SearchOptions & {
      timeout: number;
      tickTimeout: number;
      searchRadius: number;
    },
  ) {
    super(Search.#arenaIn(copy));
    checkMovements(movements);
    copy.joinBlocks();
    const origin = checkedCell(options.startMove ?? from, 'the start');
    const targets = plannerGoalsOf(goal, copy);
    const abilities = abilitiesOf(movements, copy, {
      from: origin,
      threats: mobsNear(movements, copy.bot, origin, goal).map(({ threat }) => threat),
      keepsEntries: options.resetEntityIntersects === false,
    });
    this.#blocks = options.startMove?.remainingBlocks ?? blocksLeft(movements, copy.bot);
    abilities.place = this.#blocks;
    const limits = planOptions(options.timeout, options.searchRadius);
    const sliceMs = Math.max(options.tickTimeout, SHORTEST_SLICE_MS);
    const plan = keep(
      'ww_plan_options',
      { ...limits, abilities, sliceMs, ignoreEdits: true },
      this.arena,
    );
    c.ww_fit_abilities(plan, rulesOf(copy), effectsOf(copy.bot));
    const goals = keepGoals(targets, this.arena);
    const start = startCell(copy, options.startMove ?? from);
    if (!start) return;
    this.#loan = copy.planners.lend(this.arena);
    c.ww_world_route_begin(this.#loan.planner, start, goals, targets.length, plan);
  }

  static #arenaIn({ dependents }: WorldCopy): Arena {
    const arena = new Arena();
    dependents.add(arena);
    arena.defer(() => dependents.delete(arena));
    return arena;
  }

  /** Searches for about `tickTimeout`. */
  advance(): ComputedPath {
    const plan = this.#search();
    const result = asPath(plan, {
      blocks: this.#blocks,
      time: performance.now() - this.#began,
      centred: this.options.optimizePath ?? true,
    });
    if (result.status !== 'partial') this.free();
    return result;
  }

  #search(): C.ww_plan {
    const loan = this.#loan;
    if (!loan || !this.copy.dependents.has(this.arena))
      return { outcome: 'unreachable', cost: 0, expanded: 0, steps: 0, count: 0 } as C.ww_plan;
    const plan = c.ww_world_route_continue(loan.planner, Number.MAX_SAFE_INTEGER);
    loan.expanded = plan.expanded;
    return plan.outcome === 'searching' ? c.ww_world_route_so_far(loan.planner) : plan;
  }
}
