/**
 * A decorated member of a class.
 * @typedef {object} __feopack_Member
 * @property {string} kind "field", "accessor", "method", "getter" or "setter"
 * @property {boolean} isStatic
 * @property {Function[]} decorators
 * @property {any} name
 * @property {any} key where the class has it; a private member or an assigned field stands under another key until it is decorated
 * @property {any} access a private member's "has", "get" and "set"
 * @property {any} descriptor
 * @property {Function[]} transforms what a field's first value goes through
 * @property {Function[]} initializers
 */

/**
 * Returns the state of one class with standard decorators, which its code calls in the order of the methods here.
 * @param {Function[]} classDecorators
 */
function __feopack_decorators__(classDecorators) {
  /** @type {__feopack_Member[]} */
  var members = [];
  /** @type {Record<string, Function[]>} */
  var added = { class: [], static: [], instance: [] };
  var metadataKey = typeof Symbol === "function" ? /** @type {any} */ (Symbol).metadata || Symbol.for("Symbol.metadata") : "@@metadata";
  /** @type {object} */
  var metadata;

  /** @param {any} value @param {string} what */
  function checked(value, what) {
    if (typeof value !== "function") throw new TypeError(what + " must be a function");
    return value;
  }

  /** @param {Function[]} initializers @param {unknown} receiver */
  function run(initializers, receiver) {
    for (var i = 0; i < initializers.length; i++) initializers[i].call(receiver);
  }

  /** @param {Function} decorator @param {unknown} value @param {any} context @param {Function[]} initializers */
  function call(decorator, value, context, initializers) {
    var isDone = false;
    context.metadata = metadata;
    context.addInitializer = function (/** @type {unknown} */ initializer) {
      if (isDone) throw new TypeError("Cannot add initializers after decoration has completed");
      initializers.push(checked(initializer, "An initializer"));
    };
    try {
      return decorator(value, context);
    } finally {
      isDone = true;
    }
  }

  /** @param {__feopack_Member} member */
  function contextOf(member) {
    var kind = member.kind, name = member.name, own = member.access || {};
    /** @type {any} */
    var access = { has: own.has || function (/** @type {any} */ object) { return name in object; } };
    if (kind !== "setter") access.get = own.get || function (/** @type {any} */ object) { return object[name]; };
    if (kind !== "getter" && kind !== "method") {
      access.set = own.set || function (/** @type {any} */ object, /** @type {unknown} */ value) { object[name] = value; };
    }
    return { kind: kind, name: name, static: member.isStatic, private: !!member.access, access: access };
  }

  /** @param {__feopack_Member} member @param {Function} decorator @param {Function[]} initializers */
  function apply(member, decorator, initializers) {
    var kind = member.kind, descriptor = member.descriptor, slot = kind === "method" ? "value" : kind.slice(0, 3);
    var value = kind === "field" ? undefined : kind === "accessor" ? { get: descriptor.get, set: descriptor.set } : descriptor[slot];
    var result = call(decorator, value, contextOf(member), initializers);
    if (result === undefined) return;
    if (kind === "field") {
      member.transforms.unshift(checked(result, "A field decorator's result"));
    } else if (kind === "accessor") {
      if (result === null || typeof result !== "object") throw new TypeError("An accessor decorator's result must be an object");
      if (result.get !== undefined) descriptor.get = checked(result.get, "An accessor's get");
      if (result.set !== undefined) descriptor.set = checked(result.set, "An accessor's set");
      if (result.init !== undefined) member.transforms.unshift(checked(result.init, "An accessor's init"));
    } else {
      descriptor[slot] = checked(result, "A decorator's result");
    }
  }

  /** @param {__feopack_Member} member */
  function decorate(member) {
    var home = member.isStatic ? state.original : state.original.prototype;
    var hasValue = member.kind === "field" || member.kind === "accessor";
    var initializers = hasValue ? member.initializers : added[member.isStatic ? "static" : "instance"];
    var descriptor = (member.descriptor = /** @type {any} */ (Object.getOwnPropertyDescriptor(home, member.key)));
    if (member.key !== member.name) delete home[member.key];
    if (member.access) {
      ["value", "get", "set"].forEach(function (slot) {
        var name = slot === "value" ? member.name : slot + " " + member.name;
        if (descriptor[slot]) Object.defineProperty(descriptor[slot], "name", { value: name });
      });
    }
    for (var i = member.decorators.length - 1; i >= 0; i--) apply(member, member.decorators[i], initializers);
    if (!member.access && member.kind !== "field") Object.defineProperty(home, member.key, descriptor);
  }

  var state = {
    members: members,
    /** @type {any} The class as it is written. */
    original: undefined,
    /** @type {any} What its decorators have made of it. */
    class: undefined,

    /**
     * Notes a member, and returns its key.
     * @param {string} kind such as "method", "static field" or "assigned field"
     * @param {Function[]} decorators
     * @param {any} name
     * @param {object} [access]
     */
    member: function (kind, decorators, name, access) {
      if (typeof name !== "symbol") name = String(name);
      var words = kind.split(" "), key = access || words[0] === "assigned" ? String(name) + " of member " + members.length : name;
      members.push({
        kind: words[words.length - 1], isStatic: words[0] === "static", decorators: decorators,
        name: name, key: key, access: access, descriptor: undefined, transforms: [], initializers: []
      });
      return key;
    },

    /** @param {Function} original @param {string} [name] */
    define: function (original, name) {
      state.original = state.class = original;
      metadata = Object.create(/** @type {any} */ (original)[metadataKey] || null);
      // Static members come before the others, and fields last.
      for (var turn = 0; turn < 4; turn++) {
        for (var i = 0; i < members.length; i++) {
          if ((members[i].kind === "field" ? 2 : 0) + (members[i].isStatic ? 0 : 1) === turn) decorate(members[i]);
        }
      }
      for (i = classDecorators.length - 1; i >= 0; i--) {
        var result = call(classDecorators[i], state.class, { kind: "class", name: name }, added.class);
        if (result !== undefined) state.class = checked(result, "A class decorator's result");
      }
      Object.defineProperty(state.class, metadataKey, { value: metadata, enumerable: true, configurable: true, writable: true });
      run(added.static, state.class);
    },

    /** @param {object} instance */
    initializeMethods: function (instance) {
      run(added.instance, instance);
    },

    /** @param {number} index @param {object} receiver @param {unknown} [value] */
    initialValue: function (index, receiver, value) {
      var transforms = members[index].transforms;
      for (var i = 0; i < transforms.length; i++) value = transforms[i].call(receiver, value);
      return value;
    },

    /** @param {number} index @param {object} receiver */
    initializeField: function (index, receiver) {
      run(members[index].initializers, receiver);
    },

    /**
     * Leads from the decorated class to the one that has the static private members.
     * @param {unknown} object
     */
    owner: function (object) {
      return object === state.class ? state.original : object;
    },

    finish: function () {
      run(added.class, state.class);
      return state.class;
    }
  };
  return state;
}
