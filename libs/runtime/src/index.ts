export { openDataSource, type Schema } from './data-source.js';
export { isDatabaseOutage } from './database-outage.js';
export { createLog, Log, messageOf } from './log.js';
export { Loop } from './loop.js';
export { SecretBox } from './secret-box.js';
export { ServiceSettings, StatefulSettings } from './service-settings.js';
export * from './settings.js';
export { Sweep } from './sweep.js';
export { backoffMs, pause } from './time.js';
