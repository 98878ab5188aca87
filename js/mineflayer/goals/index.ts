export * from './composites.js';
export { Goal } from './goal.js';
export * from './places.js';
export * from './line-of-sight.js';
