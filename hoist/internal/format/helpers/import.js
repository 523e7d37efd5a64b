/**
 * A module as the runtime keeps it.
 * @typedef {object} Instance
 * @property {string} id
 * @property {Record<string, any>} exports its namespace object
 * @property {Instance[]} after once it is linked, the modules that run before it
 * @property {() => any} run runs its body
 * @property {number} [low] while it is being evaluated, the first place on the stack that it reaches
 * @property {Instance} [root] once it is evaluated, the first module of its cycle
 * @property {{ error: unknown }} [failure]
 * @property {boolean} [isAsync] it has a top-level await
 * @property {number} [turn] while it waits, its place among those that wait
 * @property {number} pending how many modules it waits for
 * @property {Instance[]} waiters the modules that wait for it
 * @property {Promise<void>} [promise] of its end
 * @property {(() => void)} [resolve]
 * @property {((error: unknown) => void)} [reject]
 * @property {object} [required] what require() of an ES module gives
 * @property {(() => void)[]} [observers]
 */

/**
 * The runtime. It links and evaluates the modules in its table as ECMA-262's
 * Link and Evaluate do. Calling it runs a module, and returns its exports.
 * CommonJS alone needs little of that: see findFeatures in runtime.go.
 */
var __feopack_import__ = (function () {
  /** @type {Record<string, any>} */
  var table = {};
  // #if evaluate snapshots
  /** @type {Record<string, Instance>} */
  var cache = {};
  // #endif
  // #if commonjs
  /** @type {Record<string, { id: string, exports: any, loaded: boolean }>} */
  var required = {};
  // #endif
  // #if evaluate
  /** @type {Instance[]} */
  var unlinked = [];
  // #endif
  // #if modules
  // #if generators
  /** @type {Instance} */
  var linking;
  // #endif
  // #endif
  // #if async
  /** @type {Promise<unknown> | undefined} */
  var linked;
  var turns = 0;
  // #endif

  /** @param {string} id */
  function runtime(id) {
    // #if evaluate snapshots
    var module = link(id);
    // #if !evaluate
    if (!module.root) table[id].snapshot(module);
    module.root = module;
    // #endif
    // #if evaluate
    /** @type {Instance[]} */
    var stack = [];
    try {
      evaluate(module, stack);
    } catch (error) {
      stack.forEach(function (other) { other.failure = { error: error }; });
      throw error;
    } finally {
      finish(stack, module);
    }
    // #endif
    return module.exports;
    // #endif
  }
  // #if evaluate snapshots

  /**
   * Returns a module, with all that it imports linked. It is a loop, since a chain of imports can be long.
   * @param {string} id
   * @returns {Instance}
   */
  function link(id) {
    var module = cache[id] || (cache[id] = /** @type {Instance} */ ({ id: id, exports: Object.create(null) }));
    // #if evaluate
    if (!module.after && table[id]) {
      module.after = [];
      // #if async
      module.pending = 0;
      module.waiters = [];
      // #endif
      if (unlinked.push(module) === 1) {
        for (var i = 0; i < unlinked.length; i++) instantiate(unlinked[i], table[unlinked[i].id]);
        unlinked.length = 0;
      }
    }
    // #endif
    return module;
  }
  // #endif
  // #if evaluate

  /**
   * @param {Instance} module
   * @param {any} definition
   */
  function instantiate(module, definition) {
    // #if commonjs
    if (definition.snapshot) {
      module.run = function () { definition.snapshot(module); };
      return;
    }
    // #endif
    // #if modules
    // #if !generators
    module.run = function () { definition(module.exports); };
    // #endif
    // #if generators
    var body = definition((linking = module).exports);
    module.run = function () { return body.next(); };
    // #if !async
    body.next();
    // #endif
    // #if async
    var step = body.next();
    if (step.then) {
      module.isAsync = true;
      linked = step;
    }
    // #endif
    // #endif
    // #endif
  }

  /**
   * @param {Instance} module
   * @param {Instance[]} stack the modules whose cycle is not complete
   */
  function evaluate(module, stack) {
    if (module.failure) throw module.failure.error;
    if (module.low !== undefined) return;
    var place = stack.push(module) - 1;
    module.low = place;
    for (var i = 0; i < module.after.length; i++) {
      var other = module.after[i];
      evaluate(other, stack);
      if (!other.root) module.low = Math.min(module.low, Number(other.low));
      // #if async
      other = other.root || other;
      if (other.failure) throw other.failure.error;
      if (other.turn) {
        module.pending++;
        other.waiters.push(module);
      }
      // #endif
    }
    // #if !async
    module.run();
    // #endif
    // #if async
    if (module.pending || module.isAsync) module.turn = ++turns;
    if (!module.pending) start(module);
    // #endif
    if (module.low === place) finish(stack.splice(place), module);
  }

  /**
   * @param {Instance[]} cycle
   * @param {Instance} root
   */
  function finish(cycle, root) {
    cycle.forEach(function (module) { module.root = root; });
  }
  // #endif
  // #if async

  /** @param {Instance} module */
  function start(module) {
    var end = module.run();
    if (module.isAsync) end.then(function () { fulfil(module); }, function (/** @type {unknown} */ error) { reject(module, error); });
  }

  /** @param {Instance} module */
  function fulfil(module) {
    if (module.failure) return;
    settle(module);
    var ready = [module];
    for (var i = 0; i < ready.length; i++) {
      if (i > 0 && ready[i].isAsync) continue;
      ready[i].waiters.forEach(function (waiter) {
        if (!(waiter.root || waiter).failure && --waiter.pending === 0) ready.push(waiter);
      });
    }
    ready.slice(1).sort(function (a, b) { return Number(a.turn) - Number(b.turn); }).forEach(function (waiter) {
      try {
        if (waiter.failure) return;
        start(waiter);
        if (!waiter.isAsync) settle(waiter);
      } catch (error) {
        reject(waiter, error);
      }
    });
  }

  /** @param {Instance} module */
  function settle(module) {
    module.turn = 0;
    if (module.resolve) module.resolve();
  }

  /**
   * @param {Instance} module
   * @param {unknown} error
   */
  function reject(module, error) {
    if (module.failure) return;
    module.failure = { error: error };
    module.turn = 0;
    if (module.reject) module.reject(error);
    module.waiters.forEach(function (waiter) { reject(waiter, error); });
  }

  /**
   * Links a module, and resolves when its async generators have all reached their yield.
   * @param {string} id
   */
  runtime.link = function (id) {
    link(id);
    return linked;
  };

  /**
   * Runs a module, and returns a promise of its end if it has not ended.
   * @param {string} id
   * @returns {unknown}
   */
  runtime.wait = function (id) {
    runtime(id);
    var root = cache[id].root || cache[id];
    if (root.failure) throw root.failure.error;
    return root.promise || root.turn && (root.promise = new Promise(function (resolve, fail) {
      root.resolve = resolve;
      root.reject = fail;
    }));
  };
  // #endif

  // #if !numbers
  /** @param {Record<string, unknown>} definitions */
  runtime.define = function (definitions) {
    for (var id in definitions) table[id] = definitions[id];
  };
  // #endif
  // #if numbers
  /**
   * @param {number} id that of the first
   * @param {unknown[]} definitions
   */
  runtime.list = function (id, definitions) {
    definitions.forEach(function (definition) { table[id++] = definition; });
  };
  // #endif
  // #if namespace

  /**
   * Returns a module's exports, without running it.
   * @param {string} id
   */
  runtime.namespace = function (id) {
    return link(id).exports;
  };
  // #endif
  // #if modules

  /**
   * Defines a module's exports.
   * @param {object} exports
   * @param {object} getters
   * @param {boolean} [isOpen] "export *" will add more
   */
  runtime.d = function (exports, getters, isOpen) {
    Object.keys(getters).forEach(function (name) {
      Object.defineProperty(exports, name, Object(Object.getOwnPropertyDescriptor(getters, name)));
    });
    if (!isOpen) __feopack_seal__(exports);
  };
  // #if generators

  /**
   * Names the modules that run before the one being linked.
   * @param {string[]} ids
   */
  runtime.after = function (ids) {
    linking.after = ids.map(link);
  };
  // #endif
  // #endif
  // #if load

  /**
   * import()
   * @param {string} id
   */
  runtime.load = function (id) {
    return Promise.resolve()
      // #if async
      .then(function () { return runtime.link(id); })
      .then(function () { return runtime.wait(id); })
      // #endif
      .then(function () { return runtime(id); });
  };
  // #endif
  // #if commonjs

  /**
   * require() of a CommonJS module. One that throws is not cached.
   * @param {string} id
   */
  runtime.require = function (id) {
    var module = required[id];
    if (!module) {
      module = required[id] = { id: id, exports: {}, loaded: false };
      try {
        table[id].call(module.exports, module.exports, module);
        module.loaded = true;
      } finally {
        if (!module.loaded) delete required[id];
      }
    }
    return module.exports;
  };
  // #endif
  // #if copies

  /**
   * A CommonJS module that is imported. As in Node, its exports are copied when it has run.
   * @param {any} body
   * @param {string[]} [names] the exports that are imported, besides the default one
   * @param {boolean} [isWhole] its namespace is used as a value
   */
  runtime.commonjs = function (body, names, isWhole) {
    body.snapshot = function (/** @type {Instance} */ instance) {
      var value = instance.exports.default = runtime.require(instance.id);
      // #if names
      (names || []).forEach(function (name) {
        try { if (name in Object(value)) instance.exports[name] = value[name]; } catch (error) { /** Node leaves it undefined too. */ }
      });
      // #endif
      // #if whole
      if (isWhole) __feopack_expose__(instance.exports, value, false);
      // #endif
    };
    return body;
  };
  // #endif
  // #if interop

  /**
   * A CommonJS module as importers see it that go by __esModule. Its exports stay live.
   * @param {string} id
   * @param {string[]} [names]
   * @param {boolean} [isWhole]
   */
  runtime.interop = function (id, names, isWhole) {
    return {
      snapshot: function (/** @type {Instance} */ instance) {
        var value = runtime.require(id);
        instance.exports.default = value && value.__esModule && "default" in value ? value.default : value;
        // #if names
        (names || []).forEach(function (name) {
          Object.defineProperty(instance.exports, name, { get: function () { return Object(value)[name]; } });
        });
        // #endif
        // #if whole
        if (isWhole) __feopack_expose__(instance.exports, value, true);
        // #endif
      }
    };
  };
  // #endif
  // #if requireModule

  /**
   * require() of an ES module. As in Node, one with a default export gets __esModule.
   * @param {string} id
   */
  runtime.requireModule = function (id) {
    var exports = runtime(id), module = cache[id];
    if ("module.exports" in exports) return exports["module.exports"];
    if (!("default" in exports) || "__esModule" in exports) return exports;
    if (!module.required) {
      module.required = Object.create(null, { __esModule: { value: true, enumerable: true } });
      runtime.d(Object(module.required), exports);
    }
    return module.required;
  };
  // #endif
  // #if observe

  /**
   * Has a function called whenever the module assigns to an export.
   * @param {string} id
   * @param {() => void} observer
   */
  runtime.observe = function (id, observer) {
    cache[id].observers = (cache[id].observers || []).concat(observer);
  };

  /** @param {string} id */
  runtime.changed = function (id) {
    (cache[id].observers || []).forEach(function (observer) { observer(); });
  };
  // #endif

  return runtime;
})();
