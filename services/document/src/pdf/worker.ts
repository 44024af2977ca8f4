// The entry point of a worker thread. What it imports loads in each thread, so it avoids Nest.
export { compose } from './compose.js';
export { convert } from './convert.js';
