// What the Web Workers use of `frontends/wasm`.

export default function start(): Promise<unknown>;

export class Engine {
  answer(message: string): string;
  work(): string | undefined;
  report(number: number, task: string, share: number): void;
  receive(number: number, outcome?: string): string;
}

export function runErrand(errand: string): string;
