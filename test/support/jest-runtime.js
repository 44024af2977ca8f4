// Has Node load the tests, as the ES modules that ship. Jest's own loader would load Nest and
// TypeORM again for every spec file, which takes seconds each time.
import asyncHooks from 'node:async_hooks';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import Runtime from 'jest-runtime';
import { sourceMapUrl } from './compile.js';
import './typescript-register.js';

const require = createRequire(import.meta.url);

// Jest reads this as a map from each file in a stack trace to the place of its source map.
const sourceMaps = new (class extends Map {
  get(url) {
    if (!this.has(url)) this.set(url, sourceMapUrl(url) ?? '');
    return super.get(url);
  }
})();

// Jest would accept a module mock, and Node would load the real module.
function refuse(name) {
  throw new Error(`Modules cannot be mocked. Use jest.spyOn, or pass a stand-in for ${name}`);
}

let specFiles = 0;

export default class NodeRuntime extends Runtime {
  #storages = [];

  /** Loads jest-circus, which starts with no tests and no hooks each time it is evaluated. */
  requireInternalModule(path) {
    const storages = this.#storages;
    const original = Object.getOwnPropertyDescriptor(asyncHooks, 'AsyncLocalStorage');
    class Tracked extends asyncHooks.AsyncLocalStorage {
      constructor() {
        storages.push(super());
      }
    }
    Object.defineProperty(asyncHooks, 'AsyncLocalStorage', { value: Tracked });
    try {
      delete require.cache[path];
      return require(path);
    } finally {
      Object.defineProperty(asyncHooks, 'AsyncLocalStorage', original);
    }
  }

  /** Left enabled, each copy's AsyncLocalStorage would slow every later promise in the worker. */
  teardown() {
    for (const storage of this.#storages) storage.disable();
    super.teardown();
  }

  unstable_shouldLoadAsEsm() {
    return true;
  }

  unstable_importModule(path) {
    const { jest } = this.requireModuleOrMock(path, '@jest/globals');
    globalThis.jest = { ...jest, mock: refuse, doMock: refuse, unstable_mockModule: refuse };
    return import(`${pathToFileURL(path)}?spec=${++specFiles}`);
  }

  getSourceMaps() {
    return sourceMaps;
  }

  /** Jest would point the real `process.getBuiltinModule` at its own loader. */
  installGetBuiltinModule() {}
}
