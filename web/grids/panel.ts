import type { Algorithm, MazeAlgorithm } from 'wendway';

import {
  button,
  choices,
  group,
  hint,
  numberField,
  row,
  select,
  toggle,
  type Choice,
} from '../shell/controls.js';
import type { Address } from '../shell/view.js';
import { LONGEST_SIDE } from '../worker/limits.js';
import { WALL, type MazeRecipe } from './board.js';
import { ALGORITHMS } from './search-pane.js';
import type { Rules } from './service.js';

const TOOLS = {
  wall: { label: 'Wall', icon: 'square', color: 'wall' },
  rough: { label: 'Rough 3', icon: 'square', color: 'light-ground' },
  marsh: { label: 'Marsh 8', icon: 'square', color: 'heavy-ground' },
  erase: { label: 'Erase', icon: 'erase' },
  start: { label: 'Start', icon: 'start', color: 'start' },
  goal: { label: 'Goal', icon: 'goal', color: 'goal' },
  link: { label: 'Link', icon: 'teleport', color: 'stop' },
  pan: { label: 'Pan', icon: 'move' },
} satisfies Record<string, Choice>;

export type Tool = keyof typeof TOOLS;

export const TOOL_COSTS: Partial<Record<Tool, number>> = {
  wall: WALL,
  rough: 3,
  marsh: 8,
  erase: 1,
};

const MAZES: Record<MazeAlgorithm | 'blank', string> = {
  backtracker: 'Backtracker maze',
  kruskal: 'Kruskal’s maze',
  prim: 'Prim’s maze',
  wilson: 'Wilson’s maze',
  eller: 'Eller’s maze',
  sidewinder: 'Sidewinder maze',
  division: 'Division maze',
  blank: 'Blank map',
};

const MOVES = {
  eight: '8 ways, no corner cut',
  'eight-one': '8 ways, past one wall',
  'eight-always': '8 ways, between walls',
  four: '4 ways',
  hex: '6 ways, on hexes',
};

export interface GridActions {
  onChange(): void;
  onGenerate(): void;
  /** Turns the cells whose cost fits into plain floor. */
  onClear(fits: (cost: number) => boolean): void;
}

export class GridPanel {
  readonly tool = choices('Tool', TOOLS);
  readonly elements: HTMLElement[];
  readonly #settings;
  readonly #smooth;
  readonly #kind = select('Kind', MAZES);
  readonly #width = numberField('Width', { value: 49, min: 3, max: LONGEST_SIDE });
  readonly #height = numberField('Height', { value: 33, min: 3, max: LONGEST_SIDE });
  readonly #braid = numberField('Loops %', { value: 0, min: 0, max: 100 });
  readonly #seed = numberField('Seed', { min: 0, placeholder: 'random' });

  constructor({ onChange, onGenerate, onClear }: GridActions) {
    const layers = {
      search: { label: 'Search' },
      field: { label: 'Cost field' },
      route: { label: 'Route only' },
    };
    const { algorithm, versus, moves, show } = (this.#settings = {
      algorithm: select('Algorithm', ALGORITHMS, onChange),
      versus: select('Beside it', { none: 'Nothing', ...ALGORITHMS }, onChange),
      moves: select('Moves', MOVES, onChange),
      show: choices('Show', layers, onChange),
    });
    this.#smooth = toggle('Smooth the route', false, onChange);
    this.elements = [
      group(
        'Paint',
        this.tool.element,
        row(
          button('Clear walls', () => onClear((cost) => cost === WALL)),
          button('Clear weights', () => onClear((cost) => cost !== WALL)),
        ),
        hint(
          'Drag the start or the goal with any tool; when cells are small, with Pan. Link drags a one-way step between two cells; a click on its tail removes it.',
        ),
      ),
      group('Search', show.element, row(algorithm, versus), moves.element, this.#smooth.element),
      group(
        'Generate',
        this.#kind.element,
        row(this.#width, this.#height, this.#braid),
        row(this.#seed, button('New map', onGenerate, 'primary')),
      ),
    ];
  }

  get show() {
    return this.#settings.show.value;
  }

  get algorithms(): Algorithm[] {
    const { algorithm, versus } = this.#settings;
    return versus.value === 'none' ? [algorithm.value] : [algorithm.value, versus.value];
  }

  get rules(): Rules {
    if (this.#settings.moves.value === 'hex') return { hex: 'odd-r', smooth: this.#smooth.value };
    const [neighbors, corners] = this.#settings.moves.value.split('-');
    return {
      neighbors: neighbors === 'four' ? 4 : 8,
      corners,
      smooth: this.#smooth.value,
    } as Rules;
  }

  /** In cells. */
  get size(): [width: number, height: number] {
    return [this.#width.required(), this.#height.required()];
  }

  /** Undefined for a blank map. */
  get recipe(): MazeRecipe | undefined {
    const algorithm = this.#kind.value;
    if (algorithm === 'blank') return undefined;
    const [width, height] = this.size.map((cells) => Math.floor((cells - 1) / 2));
    const seed = this.#seed.value ?? Math.floor(Math.random() * 1e6);
    return { algorithm, width, height, braid: (this.#braid.value ?? 0) / 100, seed };
  }

  get address(): Address {
    const settings = Object.entries(this.#settings).map(([name, { value }]) => [name, value]);
    return { ...Object.fromEntries(settings), smooth: this.#smooth.value ? '1' : undefined };
  }

  set address(address: Address) {
    for (const [name, control] of Object.entries(this.#settings))
      control.value = address[name] as never;
    this.#smooth.value = address.smooth === '1';
  }
}
