import * as check from "./arguments.js";
import type { Ids, Outcome, Piece, TokenLogprob } from "./types.js";
import type { Stream } from "./wasm/core.js";

/** OpenAI's stand-in for -Infinity, which JSON lacks. */
const LEAST_LOGPROB: number = -9999;

/** Turns one sequence's outcomes into whole characters, without special tokens or a stop string. */
export class TextStream {
  #stream: Stream;
  #bytes: (token: number) => Uint8Array;

  /** @internal */
  constructor(stream: Stream, bytes: (token: number) => Uint8Array) {
    this.#stream = stream;
    this.#bytes = bytes;
  }

  /** What this outcome adds. If it ends the sequence, that is all that was held back too. */
  push(outcome: Outcome): Piece {
    const { tokens, status, trim, matched } = outcome;
    const piece = this.#take(
      { tokens: check.ids("tokens", tokens), trim, matched },
      status !== "running" && status !== "paused",
    );
    const logprobs = outcome.logprobs.map(({ logprob, top }, index) => ({
      ...this.#entry(tokens[index], logprob),
      top_logprobs: top.map((it) => this.#entry(it.token, it.logprob)),
    }));
    return { ...piece, logprobs };
  }

  /** What tokens add that were appended to the sequence. */
  append(tokens: Ids): Piece {
    return this.#take({ tokens: check.ids("tokens", tokens) }, false);
  }

  /** All that is held back, for a sequence that is given up before it ends. */
  finish(): Piece {
    return this.#take({}, true);
  }

  #take(fields: check.Fields, hasEnded: boolean): Piece {
    const [answer, thought, stop = null] = this.#stream.push(fields, hasEnded);
    return { answer, thought, stop, logprobs: [] };
  }

  #entry(token: number, logprob: number): TokenLogprob {
    const bytes = this.#bytes(token);
    return {
      token: new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes),
      logprob: Math.max(logprob, LEAST_LOGPROB),
      bytes: [...bytes],
    };
  }
}
