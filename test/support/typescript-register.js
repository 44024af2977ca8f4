// `node --import <this file> program.ts` runs a program from its source, without a build.
import { register } from 'node:module';

register('./typescript-hooks.js', import.meta.url);
