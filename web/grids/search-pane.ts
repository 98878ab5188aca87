import type { Algorithm } from 'wendway';

import { h } from '../shell/dom.js';
import { Notice } from '../shell/notice.js';
import { milliseconds, number } from '../shell/text.js';
import type { Camera } from '../stage/camera.js';
import type { Handlers } from '../stage/gestures.js';
import type { Painter } from '../stage/painter.js';
import { palette } from '../stage/palette.js';
import { Stage, pane } from '../stage/stage.js';
import type { Board } from './board.js';
import { Explored, traceLength } from './layers.js';
import type { Found } from './service.js';

export const ALGORITHMS: Record<Algorithm, string> = {
  astar: 'A*',
  dijkstra: 'Dijkstra',
  jps: 'Jump points',
  bfs: 'Breadth-first',
  dfs: 'Depth-first',
  auto: 'Fastest',
};

/** The library's refusals call the algorithms by their short names. */
const inPageWords = (message: string) =>
  message.replace(/\b[a-z]+\b/g, (word) =>
    Object.hasOwn(ALGORITHMS, word) ? ALGORITHMS[word as Algorithm] : word,
  );

/** One algorithm's stage and counts. */
export class SearchPane {
  readonly element: HTMLElement;
  readonly stage: Stage;
  readonly #caption = h('figcaption', { className: 'result' });
  readonly #refusal = new Notice();
  #found?: Found;
  #explored?: Explored;

  constructor(
    camera: Camera,
    handlers: Handlers,
    draw: (painter: Painter, owner: SearchPane) => void,
  ) {
    const label =
      'The map. Arrow keys move a cursor; Enter uses the tool, and Shift with an arrow drags.';
    this.stage = new Stage(camera, { ...handlers, label, draw: (painter) => draw(painter, this) });
    this.stage.element.append(this.#refusal.element);
    this.element = pane(this.stage, this.#caption);
  }

  get steps(): number {
    return traceLength(this.#found?.trace);
  }

  /** Takes a search's result, or the library's reason for refusing it. */
  show(board: Board, algorithm: Algorithm, result?: Found | string): void {
    const found = (this.#found = typeof result === 'object' ? result : undefined);
    this.#explored = found?.trace && new Explored(board, found.trace);
    const figure = (value: string, name: string) => h('span', {}, h('b', {}, value), ` ${name}`);
    const counts = found && [
      found.status === 'found' ? figure(number(found.cost, 2), 'cost') : 'no route',
      ...(found.work
        ? [
            found.work.expanded || found.status === 'found'
              ? figure(number(found.work.expanded), 'expanded')
              : 'proved without a search',
            milliseconds(found.work.ms),
          ]
        : []),
    ];
    this.#caption.replaceChildren(h('b', {}, ALGORITHMS[algorithm]), ...(counts ?? []));
    if (typeof result === 'string') this.#refusal.show(inPageWords(result));
    else this.#refusal.clear();
  }

  drawSearch(painter: Painter, step: number): void {
    this.#explored?.draw(painter, step);
  }

  /** The route shows once the search has come to its end. */
  drawRoute(painter: Painter, step: number): void {
    if (this.#found && step >= this.steps) painter.route(this.#found.line, palette.route);
  }
}
