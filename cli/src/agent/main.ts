#!/usr/bin/env node
// The entry of the scanvend-agent package, which holds what this imports and nothing else.
import { createProgram, runProgram } from '../program.js';
import { addAgentCommands } from './commands.js';

const program = createProgram("Prints a store's paid jobs.");
addAgentCommands(program);
await runProgram(program);
