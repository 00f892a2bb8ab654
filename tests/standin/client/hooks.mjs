let nextId = 1;

export class Hooks {
  static events = {};

  static on(hook, fn, { once = false } = {}) {
    (this.events[hook] ??= []).push({ hook, id: nextId, fn, once });
    return nextId++;
  }

  static once(hook, fn) {
    return this.on(hook, fn, { once: true });
  }

  static off(hook, fn) {
    this.events[hook] = (this.events[hook] ?? []).filter((entry) => entry.fn !== fn && entry.id !== fn);
  }

  static callAll(hook, ...args) {
    for (const entry of [...this.events[hook] ?? []]) this.#run(entry, args);
    return true;
  }

  static call(hook, ...args) {
    return [...this.events[hook] ?? []].every((entry) => this.#run(entry, args) !== false);
  }

  static onError(location, error, { msg = "", notify = null, log = null, ...data } = {}) {
    if (log) console[log](`${msg} ${error.stack}`);
    if (notify) ui.notifications[notify](msg || error.message, { console: false });
    this.callAll("error", location, error, data);
  }

  static #run({ hook, id, fn, once }, args) {
    if (once) this.off(hook, id);
    try {
      return fn(...args);
    } catch (error) {
      console.error(`Error thrown in hooked function for hook '${hook}'. ${error.stack}`);
    }
  }
}

/** Foundry only warns; here a deprecated call fails the test. */
export function deprecated(what) {
  console.error(`Deprecated since Version 14: ${what}`);
}
