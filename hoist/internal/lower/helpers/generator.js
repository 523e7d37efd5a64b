/**
 * Runs a state machine as a generator. The machine goes on at the case `state.at`. It returns
 * the generator's result, or else what one of the state's methods does:
 *
 * - `yield(at, value)` and `delegate(at, iterable)` suspend it. Then `state.sent` is their value.
 * - `include(at, part)` delegates to a generator that was made of the machine's own code, such as a loop's body.
 * - `jump(at, count)` goes to a case, and leaves so many try statements on the way.
 * - `leave()` ends a finally block, and goes on with whatever led there.
 *
 * `enter(catchAt, finallyAt)` begins a try statement. Its catch clause finds the error in `state.sent`.
 * @param {(state: any) => unknown} machine
 */
function __generator(machine) {
  /** @type {{ catchAt?: number, finallyAt?: number, action?: string, operand?: unknown }[]} */
  var handlers = [];
  // What is to happen next: "next", "throw", "return", "jump", "yield" or "delegate".
  var action = "", isRunning = false, isDone = false;
  /** @type {any} */
  var operand;
  /** @type {any} */
  var inner;
  /** @type {any} */
  var innerNext;
  /** @type {unknown} */
  var included;
  /** @type {(next: string, value: unknown, at?: number) => unknown} */
  var order = function (next, value, at) {
    action = next;
    operand = value;
    if (at !== undefined) state.at = at;
    return state;
  };
  /** @type {any} */
  var state = {
    at: 0,
    sent: undefined,
    /** @type {(at: number, value: unknown) => unknown} */
    "yield": function (at, value) { return order("yield", value, at); },
    /** @type {(at: number, iterable: unknown) => unknown} */
    delegate: function (at, iterable) { return order("delegate", iterable, at); },
    /** @type {(at: number, part: Generator) => unknown} */
    include: function (at, part) {
      inner = included = part;
      innerNext = part.next;
      return order("next", undefined, at);
    },
    /** @type {(at: number, count?: number) => unknown} */
    jump: function (at, count) { return count ? order("jump", { at: at, depth: handlers.length - count }) : order("next", undefined, at); },
    /** @type {(catchAt: number, finallyAt?: number) => void} */
    enter: function (catchAt, finallyAt) { handlers.push({ catchAt: catchAt, finallyAt: finallyAt }); },
    leave: function () {
      var handler = Object(handlers.pop());
      return order(handler.action, handler.operand);
    }
  };

  // Passes the action on to the iterator of a yield*, and returns its result unless that is the last.
  function forward() {
    var iterator = inner, method;
    inner = undefined;
    method = action === "next" ? innerNext : iterator[action];
    if (action !== "next" && (method === undefined || method === null)) {
      if (action === "return") return;
      method = iterator["return"];
      if (method !== undefined && method !== null) __result(method.call(iterator));
      throw new TypeError("The iterator does not have a 'throw' method");
    }
    // A finally block may put a return off or cancel it. So a part is given one that is known when it comes back.
    if (action === "return" && iterator === included) operand = Object.create(state, { sent: { value: operand } });
    var result = __result(method.call(iterator, operand));
    if (!result.done) {
      inner = iterator;
      return result;
    }
    if (iterator !== included) order(action === "return" ? action : "next", result.value);
    else if (Object.prototype.isPrototypeOf.call(state, result.value)) order("return", result.value.sent);
    else order("next", result.value);
  }

  // Takes a throw, a return or a jump to the next handler. It reports false if there is none left.
  function unwind() {
    var handler = handlers[handlers.length - 1];
    if (action === "jump" && handlers.length === operand.depth) {
      order("next", undefined, operand.at);
    } else if (!handler) {
      return false;
    } else if (action === "throw" && handler.catchAt) {
      order("next", operand, handler.catchAt);
      handler.catchAt = 0;
    } else if (handler.finallyAt) {
      handlers[handlers.length - 1] = { action: action, operand: operand };
      order("next", undefined, handler.finallyAt);
    } else {
      handlers.pop();
    }
    return true;
  }

  // Runs until there is something to yield, and returns that.
  function run() {
    for (var result; !isDone; ) {
      try {
        if (inner) {
          if ((result = forward())) return result;
        } else if (action === "next") {
          state.sent = operand;
          if ((result = machine(state)) !== state) order("return", result);
        } else if (action === "yield") {
          return { value: operand, done: false };
        } else if (action === "delegate") {
          var iterator = __iterator(operand);
          innerNext = iterator.next;
          inner = iterator;
          order("next", undefined);
        } else {
          isDone = !unwind();
        }
      } catch (error) {
        order("throw", error);
      }
    }
  }

  return __generatorObject("Generator", function (method, value) {
    if (isRunning) throw new TypeError("Generator is already running");
    order(method, value);
    isRunning = true;
    try {
      var result = run();
    } finally {
      isRunning = false;
    }
    if (action === "throw" && !result) throw operand;
    return result || { value: action === "return" ? operand : undefined, done: true };
  });
}
