// The colours of theme.css, for drawing on a canvas.

const NAMES = [
  'panel',
  'sunken',
  'edge',
  'faint',
  'floor',
  'wall',
  'light-ground',
  'heavy-ground',
  'bush',
  'explored-first',
  'explored-last',
  'front',
  'route',
  'start',
  'goal',
  'stop',
  'ink',
  'danger',
  'on-mark',
] as const;

export type ColorName = (typeof NAMES)[number];

function readPalette() {
  const style = getComputedStyle(document.documentElement);
  const colors = NAMES.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]);
  return Object.fromEntries(colors) as Record<ColorName, string>;
}

export let palette = readPalette();

const darkness = matchMedia('(prefers-color-scheme: dark)');
darkness.addEventListener('change', () => (palette = readPalette()));

export function onPaletteChange(listener: () => void): void {
  darkness.addEventListener('change', listener);
}

/** A colour as one little-endian word of an ImageData. */
export type Pixel = number;

function channels(color: string): number[] {
  const digits = color.length === 4 ? color.replace(/\w/g, '$&$&') : color;
  return [1, 3, 5].map((at) => parseInt(digits.slice(at, at + 2), 16));
}

/** The colour `share` of the way through `stops`, which are #rrggbb or #rgb. */
export function blend(stops: string[], share = 0, opacity = 1): Pixel {
  const place = Math.min(Math.max(share, 0), 1) * (stops.length - 1);
  const [from, to] = [Math.floor(place), Math.ceil(place)].map((i) => channels(stops[i]));
  const [red, green, blue] = from.map((value, i) => value + (to[i] - value) * (place % 1));
  return (red | (green << 8) | (blue << 16) | ((opacity * 255) << 24)) >>> 0;
}

export const cssColor = (color: Pixel) =>
  `rgb(${color & 255} ${(color >> 8) & 255} ${(color >> 16) & 255} / ${(color >>> 24) / 255})`;

export const pixel = (color: string, opacity = 1): Pixel => blend([color], 0, opacity);

/** A quick look-up of `blend`. */
export function ramp(stops: string[], opacity = 1): (share: number) => Pixel {
  const table = Uint32Array.from({ length: 256 }, (_, i) => blend(stops, i / 255, opacity));
  return (share) => table[Math.min(share * 255, 255) | 0];
}
