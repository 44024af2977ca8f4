import { readdirSync } from 'node:fs';
import { useWorld } from './world.js';

// One spec file for all, since starting a stack takes longer than most scenarios.
useWorld();

const files = readdirSync(import.meta.dirname).filter((name) => name.endsWith('.scenarios.ts'));
for (const file of files.sort()) await import(`./${file}`);
