import { readFileSync } from 'node:fs';
import { VERSION } from './version.js';

it("is the package's version", () => {
  expect(VERSION).toBe(JSON.parse(readFileSync('package.json', 'utf8')).version);
});
