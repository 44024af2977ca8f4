/** The central services that keep state, and so have an inbox, an outbox and timeline steps. */
export const STATEFUL_SERVICES = [
  'admin',
  'catalog',
  'device-command',
  'document',
  'order',
  'payment',
  'print-dispatch',
  'settlement',
] as const;

export const CENTRAL_SERVICES = [...STATEFUL_SERVICES, 'gateway', 'mqtt-bridge'] as const;

export type StatefulService = (typeof STATEFUL_SERVICES)[number];
export type CentralService = (typeof CENTRAL_SERVICES)[number];
export type ServiceName = CentralService | 'edge-agent';
