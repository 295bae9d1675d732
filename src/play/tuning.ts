export const E = (name: string, value: number): number => Number(process.env[name] ?? value);
