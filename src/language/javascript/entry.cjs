/** Finding the entry point among the functions that a loaded solution has. */
"use strict";

/**
 * @typedef {object} Plan What `prepare.cjs` learnt of the source.
 * @property {string} file The source's name.
 * @property {boolean} isModule Whether it is an ES module.
 * @property {string[]} names The entry point's spellings, the signature's own first.
 * @property {string[]} candidates Names that may be top-level functions, with `names` first.
 * @property {Record<string, string>} libraries Implicit globals that it may use, with their packages.
 * @property {string} wanted The signature, as JavaScript.
 */

/** The source has no entry point that fits the signature. */
class Unusable extends Error {
  /**
   * @param {Plan} plan
   * @param {string} why
   */
  constructor(plan, why) {
    super(`${why}\nThe signature wanted is:\n${plan.wanted}`);
  }
}

const { toString } = Function.prototype;

/** @param {unknown} value */
function isClass(value) {
  return typeof value === "function" && /^class[\s{]/.test(toString.call(value));
}

/** @param {unknown} value */
function isFunction(value) {
  return typeof value === "function" && !isClass(value);
}

/**
 * @param {Plan} plan
 * @param {object} realm
 * @param {ArrayLike<unknown> | undefined} values What each candidate turned out to be.
 * @param {any} exported `module.exports`, or an ES module's namespace.
 * @returns {Map<string, Function>}
 */
function ownFunctions(plan, realm, values, exported) {
  const functions = new Map();
  plan.candidates.forEach((name, index) => {
    const value = values?.[index];
    if (typeof value === "function" && !(toString.call(value).includes("[native code]") && realm[name] === value)) {
      functions.set(name, value);
    }
  });
  for (const [name, value] of Object.entries(Object(exported))) {
    if (typeof value === "function" && !functions.has(name)) {
      functions.set(name, value);
    }
  }
  if (typeof exported === "function") {
    functions.set("default", exported);
  }
  return functions;
}

/**
 * @param {Plan} plan
 * @param {Map<string, Function>} functions
 * @returns {{target: Function, receiver: unknown}}
 */
function find(plan, functions) {
  for (const name of plan.names) {
    const target = functions.get(name);
    const isConstructor = plan.names.some((method) => isFunction(target?.prototype?.[method]));
    if (isFunction(target) && !isConstructor) {
      return { target, receiver: undefined };
    }
  }
  for (const owner of [functions.get("Solution"), ...functions.values()].filter(Boolean)) {
    for (const name of plan.names) {
      if (isFunction(owner.prototype?.[name])) {
        return { target: owner.prototype[name], receiver: Reflect.construct(owner, []) };
      }
      if (Object.hasOwn(owner, name) && isFunction(owner[name])) {
        return { target: owner[name], receiver: owner };
      }
    }
  }
  if (isFunction(functions.get("default"))) {
    return { target: functions.get("default"), receiver: undefined };
  }
  const found = [...functions.keys()].map((name) => `\`${name}\``).join(", ") || "no functions";
  throw new Unusable(plan, `no function \`${plan.names[0]}\` was found; the file has ${found}`);
}

/**
 * @param {Plan} plan
 * @param {Map<string, Function>} functions
 * @param {unknown[]} parameters
 * @returns {unknown} What the entry point returns.
 */
function call(plan, functions, parameters) {
  const { target, receiver } = find(plan, functions);
  const count = parameters.length;
  // As on the sites, a function may leave out parameters that it does not need.
  if (target.length > count) {
    const declared = target.length === 1 ? "1 parameter" : `${target.length} parameters`;
    throw new Unusable(plan, `\`${target.name || plan.names[0]}\` takes ${declared}, but the problem has ${count}`);
  }
  return Reflect.apply(target, receiver, parameters);
}

module.exports = { Unusable, call, ownFunctions };
