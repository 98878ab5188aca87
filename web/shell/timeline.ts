import { iconButton } from './controls.js';
import { box, h } from './dom.js';
import { icon } from './icons.js';
import { number } from './text.js';

/** A run takes at most this long, and a short one goes no slower than this. */
const LONGEST_SECONDS = 6;
const SLOWEST_STEPS_A_SECOND = 14;

/** Plays, steps and scrubs through a number of steps. */
export class Timeline {
  readonly element: HTMLElement;
  readonly #slider: HTMLInputElement;
  readonly #counter = h('span');
  readonly #playButton = iconButton('play', 'Play', () =>
    this.#frame ? this.pause() : this.play(),
  );
  readonly #onMove: () => void;
  readonly #longestSeconds: number;
  #length = 0;
  #position = 0;
  #frame = 0;

  constructor(label: string, onMove: () => void, longestSeconds = LONGEST_SECONDS) {
    const seek = (position: number) => {
      this.pause();
      this.#moveTo(position);
    };
    this.#onMove = onMove;
    this.#longestSeconds = longestSeconds;
    this.#slider = h('input', { type: 'range', ariaLabel: label });
    this.#slider.oninput = () => seek(this.#slider.valueAsNumber);
    this.#playButton.classList.add('primary');
    this.element = box(
      'timeline card',
      this.#playButton,
      iconButton('back', 'Step back', () => seek(this.step - 1)),
      iconButton('forward', 'Step forward', () => seek(this.atEnd ? 1 : this.step + 1)),
      this.#slider,
      this.#counter,
    );
  }

  /** From 0 to the length, with a fraction while it plays. */
  get position(): number {
    return this.#position;
  }

  get step(): number {
    return Math.floor(this.#position);
  }

  get atEnd(): boolean {
    return this.#position === this.#length;
  }

  /** Stops at the end of a new run. */
  reset(length: number): void {
    this.pause();
    this.#length = length;
    this.#slider.max = String(length);
    this.#moveTo(length);
  }

  play(): void {
    this.pause();
    const from = this.atEnd ? 0 : this.#position;
    const speed = Math.max(SLOWEST_STEPS_A_SECOND, this.#length / this.#longestSeconds);
    const began = performance.now();
    const advance = () => {
      this.#frame = requestAnimationFrame(advance);
      this.#moveTo(from + ((performance.now() - began) / 1000) * speed);
      if (this.atEnd) this.pause();
    };
    this.#showButton('pause', 'Pause');
    advance();
  }

  pause(): void {
    if (!this.#frame) return;
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#showButton('play', 'Play');
  }

  #showButton(name: 'play' | 'pause', label: string): void {
    this.#playButton.replaceChildren(icon(name));
    this.#playButton.title = this.#playButton.ariaLabel = label;
  }

  #moveTo(position: number): void {
    this.#position = Math.min(Math.max(position, 0), this.#length);
    this.#slider.value = String(this.step);
    this.#counter.textContent = `${number(this.step)} / ${number(this.#length)}`;
    this.#onMove();
  }
}
