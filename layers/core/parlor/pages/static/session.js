// A match as one browser follows it: the newest view, commands that are resent until they are answered, and
// looking for news when the socket rings, or by the clock in case it does not. It knows no DOM.

/** @typedef {import("./openapi").View} ApiView */
/** @typedef {import("./openapi").Failure} Failure */
/** @typedef {[path: string, body: object]} Post */

/**
 * A request that was not answered may still have been carried out.
 * @template [Reply=ApiView]
 * @typedef {{ answered: boolean, status?: number } & ({ ok: true, body: Reply } | { ok: false, body: Failure })} Answer
 */

/**
 * How a session reaches the server. A room's is known by its cookie, and a drawer's by Topia's credentials.
 * @typedef {object} Transport
 * @property {(method: string, path: string, body?: object) => Promise<Answer>} call
 * @property {string} viewPath
 * @property {(move: unknown, version: number) => Post} moveRequest
 * @property {() => WebSocket | undefined} connect Opens a socket, if the server has one.
 * @property {{ get(): Post | undefined, set(move: Post | null): void }} [unsent] Keeps a move over a reload.
 */

/**
 * Whoever shows the session.
 * @typedef {object} Screen
 * @property {(view: ApiView, before?: ApiView) => Promise<void>} onView Is given each view that is newer.
 * @property {(failure: Failure, wasAsked: boolean) => void} onRefusal `wasAsked` is false for a poll.
 * @property {(isBusy: boolean) => void} onBusy Whether a command or its view is still on its way.
 * @property {(isSlow: boolean) => void} onSlowMove
 * @property {() => boolean} isHidden
 */

const LONGEST_RESEND_MS = 4000;
const SLOW_MOVE_MS = 250;
const POLL_MS = 1500;
const RELAXED_POLL_MS = 15_000;
const IDLE_AFTER_MS = 10 * 60_000;
const LONGEST_RECONNECT_MS = 30_000;

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Sends until it is answered: only for what counts once however often it is sent.
 * @template {{ answered: boolean }} T
 * @param {() => Promise<T>} send
 */
export async function untilAnswered(send) {
  for (let wait = 500; ; wait = Math.min(2 * wait, LONGEST_RESEND_MS)) {
    const answer = await send();
    if (answer.answered) return answer;
    await sleep(wait);
  }
}

/** It follows the match from the first answer that holds a view. */
export class Session {
  /** @type {ApiView | undefined} */
  #view;
  #viewAt = 0;
  #drawing = Promise.resolve();
  /** @type {Promise<Answer> | undefined} */
  #move;
  #tasks = 0;
  #isStopped = false;
  /** @type {WebSocket | undefined} */
  #socket;
  #pollTimer = 0;
  #reconnectTimer = 0;
  #reconnectMs = 1000;
  #transport;
  #screen;

  /**
   * @param {Transport} transport
   * @param {Screen} screen
   */
  constructor(transport, screen) {
    this.#transport = transport;
    this.#screen = screen;
  }

  /**
   * Resolves to whether it was done, once the answer's view is drawn.
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   */
  send(method, path, body) {
    const answering = untilAnswered(() => this.#transport.call(method, path, body));
    return this.busyWith(answering.then((answer) => this.#receive(answer, true)));
  }

  /**
   * As `send`, but false at once while another move is on its way.
   * @param {unknown} move
   * @param {number} version Of the view that the move was chosen in, which makes a resend count once.
   */
  async play(move, version) {
    return !this.#move && this.#sendMove(this.#transport.moveRequest(move, version));
  }

  /**
   * @template T
   * @param {Promise<T>} task
   */
  async busyWith(task) {
    this.#screen.onBusy(++this.#tasks > 0);
    const result = await task;
    this.#screen.onBusy(--this.#tasks > 0);
    return result;
  }

  /** After a sleep or a change of network, a socket can look open and be dead. */
  wake() {
    if (!this.#view || this.#isStopped || this.#screen.isHidden()) return;
    this.#connect();
    this.#poll();
  }

  /** Looks for no more news. */
  stop() {
    this.#isStopped = true;
    clearTimeout(this.#pollTimer);
    this.#hangUp();
  }

  /** @param {Post} request */
  #sendMove(request) {
    this.#transport.unsent?.set(request);
    this.#move = untilAnswered(() => this.#transport.call("POST", ...request));
    const slow = setTimeout(() => this.#screen.onSlowMove(true), SLOW_MOVE_MS);
    const concluded = this.#move.then((answer) => {
      clearTimeout(slow);
      this.#screen.onSlowMove(false);
      this.#move = undefined;
      this.#transport.unsent?.set(null);
      return this.#receive(answer, true);
    });
    return this.busyWith(concluded);
  }

  /**
   * @param {Answer} answer
   * @param {boolean} wasAsked
   * @returns {Promise<boolean>}
   */
  async #receive(answer, wasAsked) {
    if (!answer.ok) this.#screen.onRefusal(answer.body, wasAsked);
    const [view, before] = [answer.ok ? answer.body : answer.body.view, this.#view];
    if (!view) return false;
    if (!before || view.version > before.version) {
      [this.#view, this.#viewAt] = [view, Date.now()];
      this.#drawing = this.busyWith(this.#screen.onView(view, before));
      // A socket that was refused to an onlooker is granted to a player.
      if (view.seat !== before?.seat && !this.#isListening()) this.#connect();
    }
    if (!before) {
      this.#pollIn(POLL_MS);
      const unsent = this.#transport.unsent?.get();
      if (unsent && view.seat) this.#sendMove(unsent);
    }
    await this.#drawing;
    return answer.ok;
  }

  async #poll() {
    const answer = await this.#transport.call("GET", this.#transport.viewPath);
    this.#receive(answer, false);
    const isIdle = this.#screen.isHidden() || Date.now() - this.#viewAt > IDLE_AFTER_MS;
    this.#pollIn((answer.answered && this.#isListening()) || isIdle ? RELAXED_POLL_MS : POLL_MS);
  }

  /** @param {number} milliseconds */
  #pollIn(milliseconds) {
    clearTimeout(this.#pollTimer);
    if (!this.#isStopped) this.#pollTimer = setTimeout(() => this.#poll(), milliseconds);
  }

  #isListening() {
    return this.#socket !== undefined && this.#socket.readyState === this.#socket.OPEN;
  }

  #connect() {
    this.#hangUp();
    this.#socket = this.#isStopped ? undefined : this.#transport.connect();
    if (!this.#socket) return;
    this.#socket.onopen = () => {
      this.#reconnectMs = 1000;
      this.#poll(); // For what happened before the socket could hear it.
    };
    this.#socket.onmessage = async ({ data }) => {
      // One's own move rings before it is answered, which in a world waits for the canvas.
      if (this.#move) await Promise.race([this.#move, sleep(SLOW_MOVE_MS)]);
      if (JSON.parse(data).version > (this.#view?.version ?? 0)) this.#poll();
    };
    this.#socket.onclose = () => {
      this.#pollIn(0);
      this.#reconnectTimer = setTimeout(() => this.#connect(), this.#reconnectMs);
      this.#reconnectMs = Math.min(2 * this.#reconnectMs, LONGEST_RECONNECT_MS);
    };
  }

  #hangUp() {
    clearTimeout(this.#reconnectTimer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }
}
