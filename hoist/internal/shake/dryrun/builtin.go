package dryrun

import (
	"strings"
	"sync"
)

// A native is what a built-in function does when it is called, and with "new".
// Where that is nil, it is an effect.
type native struct{ call, construct behaviour }

// A behaviour stops unless a built-in has no effect, given its receiver and arguments.
type behaviour func(m *Machine, this value, arguments list) value

// A library holds the built-ins of the language by their paths, such as "Math.max".
// Their other properties are taken for plain data of unknown value.
type library map[string]*object

var (
	builtins     library
	makeBuiltins sync.Once
)

func builtin(path string) *object { return builtins[path] }

// global reads a variable that nothing declares. It matters when: a polyfill may
// have run by then or not, and the clock moves.
func (m *Machine) global(name string) value {
	p := builtin("globalThis").own(key(name))
	m.stopIf(p == nil && !m.TrustsGlobals, Global)
	m.DependsOnOrder = m.DependsOnOrder || p == nil || !p.is(readOnly)
	if p == nil || m.isPatched(builtin("globalThis"), p.key) {
		return anything
	}
	return p.value
}

// newInstance makes an object as a built-in constructor does.
func (m *Machine) newInstance(prototype string) value {
	o := m.newObject(builtin(prototype))
	o.brand = o.prototype
	return o.value()
}

// put defines a property by its path.
func (l library) put(path string, v value, a attributes) {
	holder, name := "globalThis", path
	if dot := strings.LastIndexByte(path, '.'); dot >= 0 {
		holder, name = path[:dot], path[dot+1:]
	}
	l[holder].put(property{key: key(name), value: v, attributes: a | hidden})
}

func (l library) object(path, prototype string) *object {
	if l[path] == nil {
		l[path] = new(object)
	}
	*l[path] = object{class: builtinClass, isOpen: true, prototype: l[prototype], properties: l[path].properties, index: l[path].index}
	l.put(path, l[path].value(), 0)
	return l[path]
}

// each calls do with the path of each of the space-separated names.
func each(holder, names string, do func(path string)) {
	for name := range strings.FieldsSeq(names) {
		do(strings.TrimPrefix(holder+"."+name, "."))
	}
}

func (l library) values(holder, names string, v value, a attributes) {
	each(holder, names, func(path string) { l.put(path, v, a) })
}

func (l library) functions(holder, names string, call behaviour) {
	each(holder, names, func(path string) { l.object(path, "Function.prototype").native = &native{call: call} })
}

func (l library) getters(holder, names string, get behaviour) {
	l.values(holder, names, (&object{class: builtinClass, native: &native{call: get}}).value(), accessor)
}

func (l library) constructors(names string, call, construct behaviour) {
	each("", names, func(path string) {
		l.object(path, "Function.prototype").native = &native{call, construct}
		l.object(path+".prototype", "Object.prototype")
		l.put(path+".prototype.constructor", l[path].value(), 0)
	})
}

func newLibrary() library {
	// Anything else on the global object may be a getter.
	l := library{"globalThis": {class: builtinClass, prototype: opaque}, "Object.prototype": {}, "Function.prototype": {}}
	l.put("globalThis", l["globalThis"].value(), 0)
	l.put("undefined", undefined, readOnly)
	l.values("", "NaN Infinity", anyNumber, readOnly)
	l.values("", "console setTimeout clearTimeout setInterval clearInterval", anything, 0)
	each("", "Atomics Intl JSON Math Reflect", func(path string) { l.object(path, "Object.prototype") })

	l.addObjects()
	l.addPrimitives()
	l.addArrays()
	l.addInstances()
	return l
}

func (l library) addObjects() {
	l.constructors("Object", newEmptyObject, newEmptyObject)
	l.constructors("Function Promise FinalizationRegistry AggregateError", nil, nil)
	l.constructors("Proxy", nil, holdsObjects(2))
	l.constructors("WeakRef", nil, holdsObjects(1))
	l.functions("Promise", "resolve", converts(opaque.value()))
	l.functions("JSON", "parse", jsonParse)
	l.functions("JSON", "stringify", jsonStringify)
	l["Object.prototype"].prototype, l["Object.prototype"].isOpen = nil, false
	l.functions("Object.prototype", "toString toLocaleString valueOf isPrototypeOf propertyIsEnumerable", nil)
	l.functions("Object.prototype", "__defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__", nil)
	l.functions("Object.prototype", "hasOwnProperty", func(m *Machine, this value, arguments list) value {
		return m.hasOwn(this, arguments.at(0))
	})
	l.values("Object.prototype", "__proto__", anything, accessor)

	l.functions("Object", "hasOwn", func(m *Machine, _ value, arguments list) value { return m.hasOwn(arguments.at(0), arguments.at(1)) })
	l.functions("Object", "is", returns(anySimple))
	l.functions("Object", "create", objectCreate)
	l.functions("Object", "assign", objectAssign)
	l.functions("Object", "freeze", restricts(readOnly|locked))
	l.functions("Object", "seal", restricts(locked))
	l.functions("Object", "preventExtensions", restricts(0))
	l.functions("Object", "defineProperty", objectDefineProperty)
	l.functions("Object", "defineProperties", objectDefineProperties)
	l.functions("Object", "getPrototypeOf", objectGetPrototypeOf)
	l.functions("Object", "setPrototypeOf", objectSetPrototypeOf)
	l.functions("Object", "keys", objectKeys)
	l.functions("Object", "values", listsEntries(func(_ *Machine, _, v value) value { return v }))
	l.functions("Object", "entries", listsEntries(func(m *Machine, name, v value) value { return m.newArray(list{values: []value{name, v}}) }))
	l.functions("Object", "fromEntries", objectFromEntries)
	l.functions("Object", "getOwnPropertyNames getOwnPropertySymbols getOwnPropertyDescriptor getOwnPropertyDescriptors", inspects)
	l.functions("Reflect", "ownKeys getOwnPropertyDescriptor", inspects)
	l.functions("Object", "isFrozen isSealed isExtensible", inspects)

	l.values("Function.prototype", "caller arguments", anything, accessor)
	l.values("Function.prototype", "name length", anySimple, readOnly)
	l.functions("Function.prototype", "call", func(m *Machine, this value, arguments list) value {
		return m.call(this, arguments.at(0), arguments.from(1).values)
	})
	l.functions("Function.prototype", "apply", functionApply)
	l.functions("Function.prototype", "bind", functionBind)
}

func (l library) addPrimitives() {
	l.constructors("Boolean", returns(anySimple), nil)
	l.constructors("Number", converts(anyNumber), nil)
	l.constructors("String", converts(anyString), nil)
	l.constructors("BigInt", bigInt, nil)
	l.constructors("Symbol", newSymbol, nil)

	l.functions("", "isNaN isFinite", converts(anySimple))
	l.functions("", "parseInt parseFloat", converts(anyNumber))
	l.functions("", "encodeURI encodeURIComponent decodeURI decodeURIComponent", nil)
	l.values("Math", "E LN10 LN2 LOG10E LOG2E PI SQRT1_2 SQRT2", anyNumber, readOnly)
	l.functions("Math", `abs acos acosh asin asinh atan atan2 atanh cbrt ceil clz32 cos cosh exp expm1 floor fround hypot imul
		log log10 log1p log2 max min pow random round sign sin sinh sqrt tan tanh trunc`, converts(anyNumber))
	l.values("Number", "EPSILON MAX_SAFE_INTEGER MAX_VALUE MIN_SAFE_INTEGER MIN_VALUE NaN NEGATIVE_INFINITY POSITIVE_INFINITY", anyNumber, readOnly)
	l.functions("Number", "isFinite isInteger isNaN isSafeInteger", returns(anySimple))
	l.functions("Number", "parseInt parseFloat", converts(anyNumber))
	l.functions("Number.prototype", "toString toFixed", numberToString)

	l.functions("String", "fromCharCode", converts(anyString))
	l.functions("String", "raw", nil)
	l.functions("String.prototype", "charAt concat padEnd padStart replaceAll slice substr substring toLowerCase toUpperCase trim trimEnd trimStart", stringMethod(anyString))
	l.functions("String.prototype", "replace", stringReplace)
	l.functions("String.prototype", "charCodeAt indexOf lastIndexOf", stringMethod(anyNumber))
	l.functions("String.prototype", "at codePointAt endsWith includes startsWith", stringMethod(anySimple))
	l.functions("String.prototype", "repeat", stringRepeat)
	l.functions("String.prototype", "split", stringSplit)

	l.functions("Symbol", "for", symbolFor)
	l.values("Symbol.prototype", "description", anything, accessor)
	each("Symbol", `asyncDispose asyncIterator dispose hasInstance isConcatSpreadable iterator match matchAll replace search
		species split toPrimitive toStringTag unscopables`, func(path string) { l.put(path, symbol(key(symbolPrefix+path)), readOnly) })
}

func (l library) addArrays() {
	l.constructors("Array", newSizedArray, newSizedArray)
	l.functions("Array", "isArray", returns(anySimple))
	l.functions("Array", "of", func(m *Machine, this value, arguments list) value {
		m.stopIf(this.object != builtin("Array"), Call)
		return m.newArray(arguments)
	})
	l.functions("Array", "from", arrayFrom)
	l.functions("Array.prototype", "push", arrayPush)
	l.functions("Array.prototype", "fill reverse", arrayRearrange)
	l.functions("Array.prototype", "sort", arraySort)
	l.functions("Array.prototype", "reduce", arrayReduce)
	l.functions("Array.prototype", "concat", arrayConcat)
	l.functions("Array.prototype", "slice", arraySlice)
	l.functions("Array.prototype", "join", arrayJoin)
	l.functions("Array.prototype", "includes indexOf lastIndexOf", arraySearch)
	l.functions("Array.prototype", "forEach", visitsElements(func(*Machine, []value) value { return undefined }))
	l.functions("Array.prototype", "map", visitsElements(func(m *Machine, results []value) value { return m.newArray(list{values: results}) }))
	l.functions("Array.prototype", "filter", visitsElements(func(m *Machine, _ []value) value { return m.newArray(list{isOpen: true}) }))
}

func (l library) addInstances() {
	each("", "Error EvalError RangeError ReferenceError SyntaxError TypeError URIError", func(name string) {
		l.constructors(name, instance(name), instance(name))
		if name != "Error" {
			l[name].prototype, l[name+".prototype"].prototype = l["Error"], l["Error.prototype"]
		}
	})
	l.constructors("RegExp", instance("RegExp"), instance("RegExp"))
	l.getters("RegExp.prototype", "dotAll global hasIndices ignoreCase multiline sticky unicode unicodeSets", method("RegExp", anySimple))
	l.getters("RegExp.prototype", "flags source", method("RegExp", anyString))
	l.functions("RegExp.prototype", "test", regExpTest)
	l.functions("RegExp.prototype", "exec", nil)
	l.constructors("Date", returns(anyString), instance("Date"))
	l.functions("Date", "now UTC parse", converts(anyNumber))
	l.functions("Date.prototype", "getDate getDay getFullYear getHours getMinutes getMonth getTime getTimezoneOffset", method("Date", anyNumber))

	each("", "Map Set WeakMap WeakSet", func(name string) {
		l.constructors(name, nil, collection(name))
		l.functions(name+".prototype", "has", method(name, anySimple))
	})
	each("", "Map Set", func(name string) { l.getters(name+".prototype", "size", method(name, anyNumber)) })
	l.functions("Map.prototype", "set", adds("Map"))
	l.functions("Set.prototype", "add", adds("Set"))

	l.constructors("ArrayBuffer", nil, newBuffer)
	l.constructors("DataView BigInt64Array BigUint64Array", nil, newView(false))
	l.constructors("Int8Array Int16Array Int32Array Uint8Array Uint8ClampedArray Uint16Array Uint32Array Float32Array Float64Array", nil, newView(true))
	l.constructors("TextEncoder TextDecoder", nil, func(m *Machine, _ value, arguments list) value {
		m.stopIf(len(arguments.values) > 0, Call)
		return opaque.value()
	})
	for path, o := range l {
		name, isPrototype := strings.CutSuffix(path, ".prototype")
		if isPrototype && name != "Array" && (strings.Contains(name, "Array") || name == "DataView" || strings.HasPrefix(name, "Text")) {
			o.prototype = opaque // It has many getters.
		}
	}
}
