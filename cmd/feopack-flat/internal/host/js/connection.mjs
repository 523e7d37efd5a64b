// This end of the connection to the binary. The protocol is described in ../conn.go.

/** @import { Readable, Writable } from 'node:stream' */
/** @import { Problem } from './logs.mjs' */

/**
 * @typedef {string | Uint8Array} Text
 * @typedef {{ result: any, problems: Problem[], texts: Buffer[] }} Reply
 * @typedef {(params: any, texts: Buffer[], attach: (text: Text) => number) => unknown} Answerer
 *   Answers a question of the binary. `attach` adds a text to the answer, and returns its index.
 * @typedef {{ resolve(reply: Reply): void, reject(error: unknown): void, answerers: Record<string, Answerer>, thrown?: { error: unknown } }} Request
 */

/** Messages are gathered up to this many characters, since each write is a system call. */
const batchSize = 4096;

export class Connection {
  #output;
  #handles;
  /** @type {Map<number, Request>} */
  #requests = new Map();
  #lastID = 0;
  /** The requests in which it is the binary's turn. */
  #waiting = 0;
  #batch = '';
  /** @type {Error | undefined} */
  #failure;

  /**
   * @param {Readable} input
   * @param {Writable} output
   * @param {{ ref(): unknown, unref(): unknown }[]} handles All that keeps the process alive on the connection's account.
   */
  constructor(input, output, handles) {
    this.#output = output;
    this.#handles = handles;
    const reader = new MessageReader((message, texts) => this.#receive(message, texts));
    input.on('data', data => reader.read(data));
    this.#wait(0);
  }

  /**
   * Sends a request. If one of the answerers throws, the request rejects with that.
   * @param {string} method
   * @param {object} params
   * @param {Text[]} [texts]
   * @param {Record<string, Answerer>} [answerers]
   * @returns {Promise<Reply>}
   */
  request(method, params, texts = [], answerers = {}) {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      const id = ++this.#lastID;
      this.#send({ id, method, params }, texts);
      this.#requests.set(id, { resolve, reject, answerers });
      this.#wait(1);
    });
  }

  /**
   * Sends a message that has no reply, at once. The binary handles these in order.
   * @param {string} method
   * @param {object} params
   */
  notify(method, params) {
    if (this.#failure) return;
    this.#send({ method, params }, []);
    this.#flush();
  }

  /**
   * Rejects all requests, present and future.
   * @param {Error} error
   */
  fail(error) {
    this.#failure ??= error;
    for (const request of this.#requests.values()) request.reject(this.#failure);
    this.#requests.clear();
    this.#wait(-this.#waiting);
  }

  /**
   * Keeps the process alive only while the binary owes an answer. So a script ends
   * though it never closes its bundle, and a hook that can never settle is noticed.
   * @param {number} change
   */
  #wait(change) {
    const before = this.#waiting;
    this.#waiting += change;
    if (this.#waiting === 0) this.#handles.forEach(handle => handle.unref());
    else if (before === 0) this.#handles.forEach(handle => handle.ref());
  }

  /**
   * @param {object} message
   * @param {Text[]} texts
   */
  #send(message, texts) {
    const bodies = texts.map(text => (typeof text === 'string' ? Buffer.from(text) : text));
    const head = JSON.stringify(bodies.length > 0 ? { ...message, sizes: bodies.map(body => body.length) } : message);
    if (this.#batch === '') setImmediate(() => this.#flush());
    this.#batch += `${head}\n`;
    if (bodies.length > 0 || this.#batch.length >= batchSize) this.#flush(bodies);
  }

  /** @param {Uint8Array[]} [bodies] */
  #flush(bodies = []) {
    if (this.#batch === '') return;
    this.#output.cork();
    for (const data of [this.#batch, ...bodies]) this.#output.write(data);
    this.#output.uncork();
    this.#batch = '';
  }

  /**
   * @param {any} message
   * @param {Buffer[]} texts
   */
  #receive({ id, question, params, result, problems = [] }, texts) {
    const request = this.#requests.get(id);
    if (!request) return;
    this.#wait(-1);
    if (question) return void this.#answer(id, request, question, params, texts);
    this.#requests.delete(id);
    if (request.thrown) request.reject(request.thrown.error);
    else request.resolve({ result, problems, texts });
  }

  /**
   * @param {number} id
   * @param {Request} request
   * @param {string} question
   * @param {unknown} params
   * @param {Buffer[]} texts
   */
  async #answer(id, request, question, params, texts) {
    /** @type {Text[]} */
    const attached = [];
    try {
      const answer = await request.answerers[question](params, texts, text => attached.push(text) - 1);
      this.#send({ id, params: answer }, attached);
    } catch (error) {
      request.thrown = { error };
      this.#send({ id, failed: true }, []);
    }
    if (!this.#failure) this.#wait(1);
  }
}

/** Cuts a stream of bytes into messages. */
class MessageReader {
  #deliver;
  /** @type {Buffer[]} The start of a head whose line has not ended. */
  #pieces = [];
  /** @type {{ head: { sizes: number[] }, body: Buffer, filled: number } | undefined} A message whose texts are still coming. */
  #partial;

  /** @param {(head: object, texts: Buffer[]) => void} deliver */
  constructor(deliver) {
    this.#deliver = deliver;
  }

  /** @param {Buffer} data */
  read(data) {
    for (let at = 0; at < data.length; ) {
      at = this.#partial ? this.#readBody(this.#partial, data, at) : this.#readHead(data, at);
    }
  }

  /**
   * @param {Buffer} data
   * @param {number} start
   */
  #readHead(data, start) {
    const end = data.indexOf(0x0a, start);
    if (end < 0) {
      this.#pieces.push(data.subarray(start));
      return data.length;
    }
    const line = this.#pieces.length === 0 ? data.toString('utf8', start, end) : Buffer.concat([...this.#pieces.splice(0), data.subarray(start, end)]).toString();
    /** @type {{ sizes: number[] }} */
    const head = JSON.parse(line);
    if (!head.sizes) {
      this.#deliver(head, []);
      return end + 1;
    }
    this.#partial = { head, body: Buffer.allocUnsafe(head.sizes.reduce((sum, size) => sum + size)), filled: 0 };
    return this.#readBody(this.#partial, data, end + 1);
  }

  /**
   * @param {{ head: { sizes: number[] }, body: Buffer, filled: number }} partial
   * @param {Buffer} data
   * @param {number} start
   */
  #readBody(partial, data, start) {
    const copied = data.copy(partial.body, partial.filled, start);
    partial.filled += copied;
    if (partial.filled === partial.body.length) {
      this.#partial = undefined;
      this.#deliver(partial.head, split(partial.body, partial.head.sizes));
    }
    return start + copied;
  }
}

/**
 * Cuts bytes into parts of the given sizes, without copying.
 * @param {Buffer} bytes
 * @param {number[]} sizes
 */
export function split(bytes, sizes) {
  let end = 0;
  return sizes.map(size => bytes.subarray(end, (end += size)));
}
