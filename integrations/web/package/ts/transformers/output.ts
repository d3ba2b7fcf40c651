// A call's generated tokens as the app is to see them: without a stop string, in the stream and in the result.

import type { Sampler } from "../sampler.js";
import type { Outcome } from "../types.js";
import type { Rows, Streamer } from "./internals.js";

interface Row {
  tokens: number[];
  /** So many of them can no longer be part of a stop string. */
  settled: number;
  hasEnded: boolean;
}

/** Stands between the stock loop and the app's streamer. */
export class Output implements Streamer {
  /** Whether a row has lost a token that the model had read. */
  hasOutdatedCache: boolean = false;
  #rows: Row[] = [];
  #sent: number = 0;
  #hasSentPrompt: boolean = false;

  constructor(
    private readonly sampler: Sampler,
    private readonly streamer: Streamer | undefined,
    readonly padding: number,
    private readonly cutsStops: boolean,
  ) {}

  take(outcomes: Outcome[]): void {
    outcomes.forEach(({ tokens, status, held, trim }, index) => {
      const row = (this.#rows[index] ??= { tokens: [], settled: 0, hasEnded: false });
      row.tokens.push(...tokens);
      row.hasEnded = status !== "running";
      if (trim && this.cutsStops) this.#cut(row, trim);
      row.settled = row.hasEnded || !this.cutsStops ? row.tokens.length : this.#before(row, held).length;
    });
  }

  /** Puts the final tokens in place of those that the stock loop has collected. */
  rewrite(ids: Rows, promptLength: number): void {
    const length = Math.max(...this.#rows.map((row) => row.tokens.length));
    ids.forEach((own, index) => {
      own.length = promptLength;
      for (let at = 0; at < length; at++) own.push(BigInt(this.#rows[index].tokens[at] ?? this.padding));
    });
  }

  put(ids: Rows): void {
    if (this.#hasSentPrompt) return this.#send(this.#rows.filter((row) => !row.hasEnded));
    this.#hasSentPrompt = true;
    this.streamer?.put(ids);
  }

  end(): void {
    this.#send([]);
    this.streamer?.end();
  }

  /** A token of each row at a time, as far as the rows that are `waitedFor` have settled. */
  #send(waitedFor: Row[]): void {
    const longest = Math.max(...this.#rows.map((row) => row.tokens.length));
    for (const end = Math.min(longest, ...waitedFor.map((row) => row.settled)); this.#sent < end; this.#sent++) {
      this.streamer?.put(this.#rows.map((row) => [BigInt(row.tokens[this.#sent] ?? this.padding)]));
    }
  }

  /** The tokens that end before the last so many bytes, and the bytes between. Those may end a character. */
  #before({ tokens }: Row, bytes: number): { length: number; rest: Uint8Array } {
    let [length, rest]: [number, Uint8Array] = [tokens.length, new Uint8Array()];
    for (let left = bytes; left > 0 && length > 0;) {
      const own = this.sampler.bytesOf(tokens[--length], true);
      rest = own.subarray(0, Math.max(own.length - left, 0));
      left -= own.length;
    }
    return { length, rest };
  }

  /** A stop string can begin inside a token, whose first bytes are then spelt anew. */
  #cut(row: Row, bytes: number): void {
    const { length, rest } = this.#before(row, bytes);
    this.hasOutdatedCache ||= length < row.tokens.length - 1 || !rest.length;
    row.tokens.splice(length, Infinity, ...this.sampler.spell(rest));
  }
}
