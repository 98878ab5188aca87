export const number = (value: number, places = 0) =>
  value.toLocaleString('en', { maximumFractionDigits: places });

export const count = (value: number, one: string, many = `${one}s`) =>
  `${number(value)} ${value === 1 ? one : many}`;

export const milliseconds = (ms: number) => (ms < 0.1 ? '< 0.1 ms' : `${number(ms, 1)} ms`);

export const capitalized = (word: string) => word[0].toUpperCase() + word.slice(1);

export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);
