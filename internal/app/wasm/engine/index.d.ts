/** A tile's number or label. 0 is the blank, "=" is a wall, and "?" is a cell of a goal on which any tile may end. */
export type Cell = number | string;

/** Text such as "1 2 3/4 0 6/7 5 8", the rows, or the cells in reading order. */
export type Board = string | ArrayLike<Cell> | ReadonlyArray<ArrayLike<Cell>>;

/** tile: U slides a tile up. blank: U moves the blank up. numbers: the tiles that slide. */
export type MoveStyle = "tile" | "blank" | "numbers";

export interface Options {
  /** Stops the search, and rejects the call with the signal's reason. */
  signal?: AbortSignal | undefined;
}

export interface StreamOptions<Answer> extends Options {
  /** Is given each answer as it comes. The call resolves with the last. */
  onAnswer?: ((answer: Answer) => void) | undefined;
}

/** The engine refused a request, or met a limit before it had any answer. The message is the command line's. */
export class TaquinError extends Error {
  private constructor();
  /** As the HTTP route's: 422 for bad input, 503 for a limit of time or memory. */
  status: number;
  /** The request's field that is at fault, if one is. */
  field: string | null;
  /** The field and the message in one line. */
  detail: string;
}
