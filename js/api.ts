// What the package offers everywhere. node.ts and browser.ts add the loading.
export * from './api-2d.js';
export * from './worlds/caves.js';
export type { Folder } from './worlds/folder.js';
export type * from './worlds/types.js';
export * from './worlds/world.js';
