// Jest maps `piscina` here. A worker thread runs outside Jest, so it runs the built file.
import RealPiscina from '../../node_modules/piscina/dist/index.js';
import { built } from './built.js';

export class Piscina extends RealPiscina {
  constructor(options: ConstructorParameters<typeof RealPiscina>[0]) {
    super({ ...options, filename: built(options.filename) });
  }
}
