// A new planner spends part of a short search on growing its lists, so one is kept between searches.
import { c, type Arena, type Pointer } from '../binding/index.js';

/** One that has searched more holds too much memory to keep. */
const MOST_NODES = 20_000;

export interface Loan {
  readonly planner: Pointer<'ww_planner'>;
  /** For the borrower to keep up to date. */
  expanded: number;
}

export class PlannerPool {
  #spare?: Pointer<'ww_planner'>;

  constructor(private readonly world: Pointer<'ww_world'>) {}

  /** Takes the planner back when `arena` is released. */
  lend(arena: Arena): Loan {
    const loan = { planner: this.#spare ?? c.ww_planner_create(this.world), expanded: Infinity };
    this.#spare = undefined;
    arena.defer(() => {
      if (this.#spare || loan.expanded > MOST_NODES) c.ww_planner_destroy(loan.planner);
      else this.#spare = loan.planner;
    });
    return loan;
  }

  /** Call it once every loan has ended. */
  free(): void {
    if (this.#spare) c.ww_planner_destroy(this.#spare);
    this.#spare = undefined;
  }
}
