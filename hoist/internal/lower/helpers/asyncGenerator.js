/**
 * Makes an async generator of its body: a generator that yields what it yields, and marks what it awaits.
 * @param {any} body
 */
function __asyncGenerator(body) {
  /** @type {{ method: string, value: unknown, resolve: Function, reject: Function }[]} */
  var queue = [];
  var isBusy = false, isStarted = false, isDone = false;
  // The iterator of a yield* that is under way.
  /** @type {any} */
  var inner;
  /** @type {any} */
  var innerNext;

  /** @type {(how: "resolve" | "reject", value: unknown) => void} */
  var answer = function (how, value) {
    Object(queue.shift())[how](value);
    serve();
  };
  /** @type {(method: string, value?: unknown) => void} */
  var step = function (method, value) {
    inner = undefined;
    try {
      var result = body[method](value);
    } catch (error) {
      isDone = true;
      return answer("reject", error);
    }
    if ((isDone = result.done)) answer("resolve", { value: result.value, done: true });
    else if (!Object.prototype.isPrototypeOf.call(__await.prototype, result.value)) __then(result.value, give, fail);
    else if (result.value.delegates) delegate(result.value.value);
    else __then(result.value.value, resume, fail);
  };
  var resume = step.bind(undefined, "next"), fail = step.bind(undefined, "throw"), finish = step.bind(undefined, "return");
  /** @param {unknown} value */
  var give = function (value) { answer("resolve", { value: value, done: false }); };

  /** @param {unknown} iterable */
  function delegate(iterable) {
    try {
      inner = __asyncIterator(iterable);
      innerNext = inner.next;
    } catch (error) {
      return fail(error);
    }
    forward("next", undefined);
  }

  /** @type {(name: string, value: unknown) => void} */
  var forward = function (name, value) {
    var result, isMissing;
    try {
      var method = name === "next" ? innerNext : inner[name];
      isMissing = name !== "next" && (method === undefined || method === null);
      if (!isMissing) result = method.call(inner, value);
      else if (name === "throw" && (method = inner["return"]) !== undefined && method !== null) result = method.call(inner);
    } catch (error) {
      return fail(error);
    }
    var refuse = function () { fail(new TypeError("The iterator does not have a 'throw' method")); };
    if (!isMissing) __then(result, function (settled) { receive(name, settled); }, fail);
    else if (name === "return") __then(value, finish, fail);
    else if (method) __then(result, refuse, fail);
    else refuse();
  };

  /** @type {(name: string, result: any) => void} */
  var receive = function (name, result) {
    try {
      var done = __result(result).done, value = result.value;
    } catch (error) {
      return fail(error);
    }
    (!done ? give : name === "return" ? finish : resume)(value);
  };

  // Starts on the oldest request.
  function serve() {
    var request = queue[0];
    if (!(isBusy = !!request)) return;
    var isSuspended = isStarted && !isDone, send = inner ? forward : step;
    isStarted = true;
    if (request.method !== "return") return send(request.method, request.value);
    if (!isSuspended) body["return"]();
    __then(request.value, send.bind(undefined, "return"), send.bind(undefined, "throw"));
  }

  return __generatorObject("AsyncGenerator", function (method, value) {
    return new Promise(function (resolve, reject) {
      queue.push({ method: method, value: value, resolve: resolve, reject: reject });
      if (!isBusy) serve();
    });
  });
}
