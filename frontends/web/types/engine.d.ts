// What the Web Worker uses of `frontends/wasm`.

export default function start(): Promise<unknown>;

export class Engine {
  answer(message: string): string;
  work(): string | undefined;
}
