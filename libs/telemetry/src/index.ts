export { Activity, correlate, type Handover } from './activity.js';
export { BoundedLabel } from './bounded-label.js';
export { FulfilmentMetrics, secondsBetween } from './fulfilment-metrics.js';
export { fromBaggage, idsOf } from './ids.js';
export { type Counter, type Histogram, Metrics, type Sample } from './metrics.js';
export { TelemetryModule } from './telemetry.module.js';
