// Jest maps `piscina` here. A worker thread runs outside Jest, so it needs a loader for TypeScript.
import RealPiscina from '../../node_modules/piscina/dist/index.js';
import { fromSource } from './from-source.js';

export class Piscina extends RealPiscina {
  constructor(options: ConstructorParameters<typeof RealPiscina>[0]) {
    super({ ...options, execArgv: fromSource('').slice(0, -1) });
  }
}
