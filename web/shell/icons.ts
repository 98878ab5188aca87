// Paths in a box of 24, for buttons and for marks on a canvas.

const OUTLINES = {
  grid: 'M4 4h16v16H4zM4 9.3h16M4 14.7h16M9.3 4v16M14.7 4v16',
  rooms: 'M4 4h16v16H4zM12 4v6M4 14h5M14 14h6',
  flag: 'M6 21V4h12l-3 4.5 3 4.5H6',
  cube: 'M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9',
  undo: 'M9 14L4 9l5-5M4 9h10a5.5 5.5 0 0 1 0 11h-3',
  redo: 'M15 14l5-5-5-5M20 9H10a5.5 5.5 0 0 0 0 11h3',
  open: 'M3 19V5h6l2 3h10v11z',
  save: 'M12 4v11M7 11l5 5 5-5M5 20h14',
  link: 'M9.5 14.5l5-5M11 6.5l1.5-1.5a4.6 4.6 0 0 1 6.5 6.5L17.5 13M13 17.5L11.5 19A4.6 4.6 0 0 1 5 12.5L6.5 11',
  check: 'M5 12.5l5 5L19 7',
  close: 'M7 7l10 10M17 7L7 17',
  plus: 'M12 6v12M6 12h12',
  minus: 'M6 12h12',
  fit: 'M5 9V5h4M15 5h4v4M19 15v4h-4M9 19H5v-4',
  back: 'M14.5 6l-6 6 6 6',
  forward: 'M9.5 6l6 6-6 6',
  erase: 'M8 19l-4.5-4.5L14 4l7 7-8 8zM8.5 9.5l7 7M13 19h7',
  move: 'M12 3v18M3 12h18M9.5 5.5L12 3l2.5 2.5M9.5 18.5L12 21l2.5-2.5M5.5 9.5L3 12l2.5 2.5M18.5 9.5L21 12l-2.5 2.5',
};

const SOLIDS = {
  play: 'M7 4l13 8-13 8z',
  cross: 'M4 1l8 8 8-8 3 3-8 8 8 8-3 3-8-8-8 8-3-3 8-8-8-8z',
  pause: 'M6 5h4v14H6zM14 5h4v14h-4z',
  square: 'M6 3h12a3 3 0 0 1 3 3v12a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3V6a3 3 0 0 1 3-3z',
  start: 'M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20zM12 8.5a3.5 3.5 0 1 1 0 7 3.5 3.5 0 0 1 0-7z',
  goal: 'M12 0l12 12-12 12L0 12zM12 8l4 4-4 4-4-4z',
  player: 'M12 1.5a5 5 0 1 0 0 10 5 5 0 0 0 0-10zM3.5 22a8.5 9 0 0 1 17 0z',
  knight:
    'M12 1l9 3.5V12c0 5-4 9-9 11-5-2-9-6-9-11V4.5zM10.7 6v3.7H7v2.6h3.7V18h2.6v-5.7H17V9.7h-3.7V6z',
  dragon:
    'M2 0l6.5 6L12 4l3.5 2L22 0l-2 8 3.5 2.5L18 14l-2 8-4 2-4-2-2-8-5.5-3.5L4 8zM6.5 9.5l1.5 3.3 3 .7zM17.5 9.5l-4.5 4 3-.7zM9.6 18l.6 2.5 1.2-1.3zM14.4 18l-1.8 1.2 1.2 1.3z',
  princess: 'M1.5 6l6 5L12 3l4.5 8 6-5-2.5 11H4zM4 18.5h16V21H4z',
  generator: 'M14.5 1L4 14h6.5L9 23l11-13.5h-7z',
  teleport:
    'M12 1a11 11 0 1 0 0 22 11 11 0 0 0 0-22zM12 3.5a8.5 8.5 0 1 1 0 17 8.5 8.5 0 0 1 0-17z',
};

export type Glyph = keyof typeof SOLIDS;
export type Icon = Glyph | keyof typeof OUTLINES;

/** `color` names a variable of theme.css. */
export function icon(name: Icon, color?: string): SVGElement {
  const create = (tag: string) => document.createElementNS('http://www.w3.org/2000/svg', tag);
  const [svg, path] = [create('svg'), create('path')];
  path.setAttribute('d', { ...OUTLINES, ...SOLIDS }[name]);
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.ariaHidden = 'true';
  svg.classList.toggle('solid', name in SOLIDS);
  if (color) svg.style.color = `var(--${color})`;
  svg.append(path);
  return svg;
}

export const glyphPath = (name: Glyph) => new Path2D(SOLIDS[name]);

/** The same without its holes, which follow the outer shape. */
export const glyphSilhouette = (name: Glyph) => new Path2D(SOLIDS[name].split('z')[0]);
