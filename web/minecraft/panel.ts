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
  textField,
  toggle,
} from '../shell/controls.js';
import { h } from '../shell/dom.js';
import { pickFiles, type Picked } from '../shell/files.js';
import { capitalized, number } from '../shell/text.js';
import type { Address } from '../shell/view.js';
import type { XY } from '../stage/camera.js';
import type { Overview, Source } from './opening.js';

export interface WorldActions {
  onSource(source: Source): void;
  onFiles(files: Picked[]): void;
  onDimension(): void;
  onEye(): void;
  /** With no column, the whole world. */
  onLook(column?: () => XY): void;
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
  readonly enclosing;
  /** The name of a block to go to, in place of a goal on the map. */
  readonly block;
  readonly #dimension;
  readonly #switches;
  readonly #blocks;
  readonly #eye = h('input', { type: 'range' });
  readonly #eyeField = labelled('', this.#eye);
  readonly #moves = new Facts();
  readonly #groups: Record<string, HTMLElement[]>;

  constructor(actions: WorldActions) {
    const { onDimension, onEye, onChange } = actions;
    this.mode = choices(
      'Mode',
      { route: { label: 'Route' }, slice: { label: 'Slice' }, area: { label: 'Area' } },
      onChange,
    );
    this.axis = choices(
      'Direction',
      { x: { label: 'West to east' }, z: { label: 'North to south' } },
      onChange,
    );
    this.#dimension = select('Dimension', DIMENSIONS, onDimension);
    const { sprint, gapJumps, dig, creative, fly } = (this.#switches = {
      sprint: toggle('Sprint', true, onChange),
      gapJumps: toggle('Jump gaps', true, onChange),
      dig: toggle('Dig', false, onChange),
      creative: toggle('Creative', false, onChange),
      fly: toggle('Fly, in creative mode', false, onChange),
    });
    this.#blocks = numberField('Blocks to build with', { value: 0, min: 0 }, onChange);
    this.block = textField('Or go to a block', 'such as diamond_ore', onChange);
    this.enclosing = toggle('From an island, go round its cave', true, onChange);
    this.#eye.oninput = () => {
      this.#labelEye();
      onEye();
    };
    this.#groups = {
      route: [
        group(
          'Player',
          hint('Click a start, then a goal, or drag either.'),
          this.block.element,
          row(sprint, gapJumps),
          row(dig, creative),
          fly.element,
          this.#blocks.element,
        ),
        group('Moves', this.#moves.element),
      ],
      slice: [
        group(
          'Cavewalk',
          hint(
            'Click the map to cut a slice there. The walker keeps its feet on the rock and goes round the hollow.',
          ),
          this.axis.element,
          this.enclosing.element,
        ),
      ],
      area: [
        group('Area', hint('Drag across the map. Save then writes that area as a schematic.')),
      ],
    };
    this.elements = [this.#worldGroup(actions), ...Object.values(this.#groups).flat()];
    this.showMode();
  }

  #worldGroup({ onSource, onFiles, onLook }: WorldActions): HTMLElement {
    const newCave = () => onSource({ kind: 'cave', seed: Math.floor(Math.random() * 1e6) });
    const [x, z] = ['x', 'z'].map((name) => numberField(name, {}));
    return group(
      'World',
      row(
        button('Sample', () => onSource({ kind: 'sample' })),
        button('Cave', newCave),
        button('Folder…', () => pickFiles(onFiles, true)),
      ),
      hint(
        'Or drop a world folder, its zip, a region file or a schematic. Files never leave your browser.',
      ),
      this.#dimension.element,
      row(
        x,
        z,
        button('Go', () => onLook(() => [x.required(), z.required()])),
        button('See all', () => onLook()),
      ),
      this.#eyeField,
      this.mode.element,
    );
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
    const { creative, fly } = this.#switches;
    return {
      ...Object.fromEntries(switches),
      creative: creative.value || fly.value,
      place: this.#blocks.value,
    };
  }

  get address(): Address {
    const on = Object.entries(this.#switches).filter(([, { value }]) => value);
    const may = String(on.map(([name]) => name));
    return {
      mode: this.mode.value,
      axis: this.axis.value,
      enclosing: this.enclosing.value ? undefined : '0',
      block: this.block.value || undefined,
      may,
      blocks: this.#blocks.element.querySelector('input')?.value,
      eye: String(this.eye),
    };
  }

  set address({
    mode,
    axis,
    enclosing,
    block = '',
    may = 'sprint,gapJumps',
    blocks = '0',
    eye,
  }: Address) {
    this.mode.value = mode as never;
    this.axis.value = axis as never;
    this.enclosing.value = enclosing !== '0';
    this.block.value = block;
    for (const [name, control] of Object.entries(this.#switches))
      control.value = may.split(',').includes(name);
    this.#blocks.value = Number(blocks) || 0;
    if (eye) this.eye = Number(eye);
  }

  showDimension(source: Source): void {
    const hasOthers = source.kind === 'files' && /\/|\.zip$/i.test(source.files[0].path);
    this.#dimension.element.hidden = !hasOthers;
    this.#dimension.value = (hasOthers && source.dimension) || 'first';
  }

  showWorld({ heights, eye }: Overview): void {
    [this.#eye.min, this.#eye.max] = heights.map(String);
    this.eye = eye;
  }

  showMode(): void {
    for (const [mode, groups] of Object.entries(this.#groups))
      for (const element of groups) element.hidden = mode !== this.mode.value;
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
