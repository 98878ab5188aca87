import { cellAt, contains, type Area, type XY } from './camera.js';

/** Turns the places that a stroke passes into the cells of an unbroken line within `bounds`. */
export function brush(from: XY, bounds: Area, paint: (cells: XY[]) => void): (place: XY) => void {
  let [x, y] = cellAt(from);
  const send = (cells: XY[]) => paint(cells.filter((cell) => contains(bounds, cell)));
  send([[x, y]]);
  return (place) => {
    const [toX, toY] = cellAt(place);
    const [fromX, fromY] = [x, y];
    const cells: XY[] = [];
    // One axis at a time, so that a wall leaves no diagonal gap.
    while (x !== toX || y !== toY) {
      const shareX = (Math.abs(x - fromX) + 0.5) / Math.abs(toX - fromX);
      const shareY = (Math.abs(y - fromY) + 0.5) / Math.abs(toY - fromY);
      if (shareX < shareY) x += Math.sign(toX - x);
      else y += Math.sign(toY - y);
      cells.push([x, y]);
    }
    if (cells.length) send(cells);
  };
}
