// The package's main entry under Node. It adds mineflayer-pathfinder's exports, so that the package
// can be installed under that name. They load on first use, so that other programs do not wait.
/* eslint-disable @typescript-eslint/no-require-imports -- `import` cannot load on first use */
export * from '../../node.js';

export const pathfinder = (bot: unknown): void => require('../index.js').pathfinder(bot);

const lazy = {
  get goals() {
    return require('../goals/index.js');
  },
  get Movements() {
    return require('../movements.js').Movements;
  },
};

// Node finds the names for `import` by reading the source, and knows a getter only in this form.
Object.defineProperty(module.exports, 'goals', {
  enumerable: true,
  get() {
    return lazy.goals;
  },
});
Object.defineProperty(module.exports, 'Movements', {
  enumerable: true,
  get() {
    return lazy.Movements;
  },
});
