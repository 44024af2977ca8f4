export { rootModule, type ServiceDefinition } from './definition.js';
export { describeService } from './describe.js';
export { fenceService } from './fence.js';
export { migrateService } from './migrate.js';
export { prepareDatabase } from './prepare-database.js';
export { type JudgesReadiness, NO_NATS } from './probes.js';
export { type ConfiguredService, runService, runServices } from './run.js';
export { applicationOptions, launch, startService } from './start.js';
