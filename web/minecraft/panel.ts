import type { Abilities, Plan, SaveOptions } from 'wendway';

import {
  Facts,
  button,
  choices,
  group,
  hint,
  labelled,
  numberField,
  row,
  select,
  toggle,
} from '../shell/controls.js';
import { h } from '../shell/dom.js';
import { pickFiles, type Picked } from '../shell/files.js';
import { capitalized, number } from '../shell/text.js';
import type { Address } from '../shell/view.js';
import type { Overview, Source } from './opening.js';

export interface WorldActions {
  onSource(source: Source): void;
  onFiles(files: Picked[]): void;
  onDimension(): void;
  onEye(): void;
  onAxis(): void;
  onChange(): void;
}

const DIMENSIONS = {
  first: 'First in the save',
  overworld: 'Overworld',
  nether: 'Nether',
  end: 'End',
};

export class WorldPanel {
  readonly elements: HTMLElement[];
  readonly mode;
  readonly axis;
  readonly #dimension;
  readonly #switches;
  readonly #blocks;
  readonly #eye = h('input', { type: 'range' });
  readonly #eyeField = labelled('', this.#eye);
  readonly #moves = new Facts();
  readonly #routeGroups: HTMLElement[];
  readonly #sliceGroup: HTMLElement;

  constructor({ onSource, onFiles, onDimension, onEye, onAxis, onChange }: WorldActions) {
    this.mode = choices('Mode', { route: { label: 'Route' }, slice: { label: 'Slice' } }, onChange);
    this.axis = choices(
      'Direction',
      { x: { label: 'West to east' }, z: { label: 'North to south' } },
      onAxis,
    );
    this.#dimension = select('Dimension', DIMENSIONS, onDimension);
    const { sprint, gapJumps, dig, creative } = (this.#switches = {
      sprint: toggle('Sprint', true, onChange),
      gapJumps: toggle('Jump gaps', true, onChange),
      dig: toggle('Dig', false, onChange),
      creative: toggle('Creative', false, onChange),
    });
    this.#blocks = numberField('Blocks to build with', { value: 0, min: 0 }, onChange);
    this.#eye.oninput = () => {
      this.#labelEye();
      onEye();
    };
    const newCave = () => onSource({ kind: 'cave', seed: Math.floor(Math.random() * 1e6) });
    this.#routeGroups = [
      group(
        'Player',
        hint('Click a start, then a goal, or drag either.'),
        row(sprint, gapJumps),
        row(dig, creative),
        this.#blocks.element,
      ),
      group('Moves', this.#moves.element),
    ];
    this.#sliceGroup = group(
      'Cavewalk',
      hint(
        'Click the map to cut a slice there. The walker keeps its feet on the rock and goes round the hollow.',
      ),
      this.axis.element,
    );
    this.elements = [
      group(
        'World',
        row(
          button('Sample', () => onSource({ kind: 'sample' })),
          button('Cave', newCave),
          button('Folder…', () => pickFiles(onFiles, true)),
        ),
        hint(
          'Or drop a world folder, a region file or a schematic. Files never leave your browser.',
        ),
        this.#dimension.element,
        this.#eyeField,
        this.mode.element,
      ),
      ...this.#routeGroups,
      this.#sliceGroup,
    ];
    this.showMode();
  }

  get eye(): number {
    return this.#eye.valueAsNumber;
  }

  set eye(y: number) {
    this.#eye.value = String(y);
    this.#labelEye();
  }

  get dimension(): SaveOptions['dimension'] {
    return this.#dimension.value === 'first' ? undefined : this.#dimension.value;
  }

  get abilities(): Abilities {
    const switches = Object.entries(this.#switches).map(([name, { value }]) => [name, value]);
    return { ...Object.fromEntries(switches), place: this.#blocks.value };
  }

  get address(): Address {
    const on = Object.entries(this.#switches).filter(([, { value }]) => value);
    const may = String(on.map(([name]) => name));
    return {
      mode: this.mode.value,
      axis: this.axis.value,
      may,
      blocks: String(this.#blocks.value ?? 0),
      eye: String(this.eye),
    };
  }

  set address({ mode, axis, may = 'sprint,gapJumps', blocks = '0', eye }: Address) {
    this.mode.value = mode as never;
    this.axis.value = axis as never;
    for (const [name, control] of Object.entries(this.#switches))
      control.value = may.split(',').includes(name);
    this.#blocks.value = Number(blocks) || 0;
    if (eye) this.eye = Number(eye);
  }

  showWorld({ heights, eye }: Overview, source: Source): void {
    const isSave = source.kind === 'files' && source.files[0].path.includes('/');
    this.#dimension.element.hidden = !isSave;
    this.#dimension.value = (isSave && source.dimension) || 'first';
    [this.#eye.min, this.#eye.max] = heights.map(String);
    this.eye = eye;
  }

  showMode(): void {
    for (const element of this.#routeGroups) element.hidden = this.mode.value !== 'route';
    this.#sliceGroup.hidden = this.mode.value !== 'slice';
  }

  showMoves(plan?: Plan): void {
    const counts = new Map<string, number>();
    const add = (name: string, more = 0) =>
      more && counts.set(name, (counts.get(name) ?? 0) + more);
    for (const { move, use, dig, place } of plan?.path.slice(1) ?? []) {
      add(capitalized(move), 1);
      add('Doors swung', use?.length);
      add('Blocks dug', dig?.length);
      add('Blocks set', place?.length);
    }
    this.#moves.show(
      [...counts].sort((a, b) => b[1] - a[1]).map(([name, total]) => [name, number(total)]),
    );
  }

  #labelEye(): void {
    const text =
      this.#eye.value === this.#eye.max ? 'Seen from the sky' : `Cut away above y ${this.eye}`;
    this.#eyeField.firstElementChild?.replaceChildren(text);
  }
}
