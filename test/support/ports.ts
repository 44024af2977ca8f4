export { reservePort as freePort } from '../../cli/src/processes/ports.js';
