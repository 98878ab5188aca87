import { Quest, generateQuest, type Contents, type QuestOptions } from 'wendway';

import type { XY } from '../stage/camera.js';
import { borrow, flatLine, notedIn, timed } from '../worker/calls.js';
import { checkSize } from '../worker/limits.js';
import { onProgress } from '../worker/serve.js';

/** After this long the best order so far will do, so that painting never waits for a proof. */
const PROOF_MS = 1500;

function describe(quest: Quest) {
  const { width, height, wake } = quest;
  checkSize(width, height);
  return { width, height, wake, rows: quest.rows(), file: quest.write() };
}

export type QuestScene = ReturnType<typeof describe>;

function solve(quest: Quest) {
  const [{ path, ...solution }, ms] = timed(() => quest.solve({ maxMs: PROOF_MS, onProgress }));
  return { ...solution, line: flatLine(path), ms, stranded: strandedIn(quest, solution.cutOff) };
}

/** The library names one cell that nothing leads to. Taking each princess away brings the next. */
function strandedIn(quest: Quest, first?: XY): XY[] {
  const [rows, stranded] = [quest.rows(), [] as XY[]];
  for (let cell = first; cell; cell = quest.solve({ maxMs: 1 }).cutOff) {
    stranded.push(cell);
    if (rows[cell[1]][cell[0]] !== 'P') break;
    quest.setLetter(cell, 'C');
  }
  return stranded;
}

export type Solved = ReturnType<typeof solve>;

const edited = (file: Contents, edit: (quest: Quest) => void) =>
  borrow(Quest.read(file), (quest) => {
    edit(quest);
    return describe(quest);
  });

export const questService = {
  readQuest(file: Contents) {
    const notes: string[] = [];
    return { ...borrow(Quest.read(file, notedIn(notes)), describe), notes };
  },

  generateQuest(options: QuestOptions & { width: number; height: number }) {
    checkSize(options.width, options.height);
    return borrow(generateQuest(options), describe);
  },

  paintQuest: (file: string, cells: XY[], letter: string) =>
    edited(file, (quest) => cells.forEach((cell) => quest.setLetter(cell, letter))),

  setWake: (file: string, wake: number) => edited(file, (quest) => (quest.wake = wake)),

  solveQuest: (file: string) => borrow(Quest.read(file), solve),
};
