/** What the page wants to know of its engine. */
export interface Listeners {
  onMessage(text: string): void;
  /** Called once, with a sentence that lacks its full stop. */
  onClose(why: string): void;
}

/** A way to an engine. It may be used at once. */
export interface Connection {
  send(text: string): void;
  /** Makes sure that the engine still answers. If it does not, the connection closes. */
  check(): void;
  close(): void;
}

/** The one thing in which the served page and the static site differ. */
export type Connect = (route: string, listeners: Listeners) => Connection;
