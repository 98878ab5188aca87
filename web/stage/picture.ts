// Saves what a view shows as one PNG.
import type { SaveChoice } from '../shell/files.js';
import { palette } from './palette.js';

const nextFrame = () => new Promise(requestAnimationFrame);

function drawCaption(context: OffscreenCanvasRenderingContext2D, caption: HTMLElement): void {
  const { left, top, height } = caption.getBoundingClientRect();
  const text = [...caption.childNodes].map((part) => part.textContent).join('  ·  ');
  Object.assign(context, {
    font: '13px system-ui, sans-serif',
    fillStyle: palette.ink,
    textBaseline: 'middle',
  });
  context.fillText(text, left + 14, top + height / 2);
}

/** Every canvas and caption among `elements` that is on show, laid out as on the page. */
async function pictureOf(elements: HTMLElement[]): Promise<Blob> {
  await nextFrame(); // a stage may be about to draw
  const parts = elements
    .flatMap((element) => [...element.querySelectorAll<HTMLElement>('canvas, figcaption')])
    .filter((part) => part.offsetWidth);
  const boxes = parts.map((part) => part.getBoundingClientRect());
  const [left, top] = (['left', 'top'] as const).map((side) =>
    Math.min(...boxes.map((box) => box[side])),
  );
  const [right, bottom] = (['right', 'bottom'] as const).map((side) =>
    Math.max(...boxes.map((box) => box[side])),
  );
  const picture = new OffscreenCanvas(
    (right - left) * devicePixelRatio,
    (bottom - top) * devicePixelRatio,
  );
  const context = picture.getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.fillStyle = palette.panel;
  context.fillRect(0, 0, picture.width, picture.height);
  context.scale(devicePixelRatio, devicePixelRatio);
  context.translate(-left, -top);
  parts.forEach((part, i) => {
    const { x, y, width, height } = boxes[i];
    if (part instanceof HTMLCanvasElement) context.drawImage(part, x, y, width, height);
    else drawCaption(context, part);
  });
  return picture.convertToBlob();
}

export function pictureChoice(fileName: string, elements: HTMLElement[]): SaveChoice {
  return { label: 'This view (PNG)', fileName, needsAnswer: true, make: () => pictureOf(elements) };
}
