import { calls, event } from './contract.js';
import * as proto from './gen/scanvend/fulfilment/v1/fulfilment_pb.js';

export * from './gen/scanvend/fulfilment/v1/fulfilment_pb.js';

export const PrintFulfilment = calls('print-dispatch', proto.FulfilmentService);
export const CoinFulfilment = calls('device-command', proto.FulfilmentService);

export type PrintRequested = proto.PrintRequested;
export const PrintRequested = event('fulfilment.requested.print', proto.PrintRequestedSchema, [
  'print-dispatch',
]);

export type CoinsRequested = proto.CoinsRequested;
export const CoinsRequested = event('fulfilment.requested.coins', proto.CoinsRequestedSchema, [
  'device-command',
]);

export type PrintCancelRequested = proto.PrintCancelRequested;
export const PrintCancelRequested = event(
  'fulfilment.cancel_requested.print',
  proto.PrintCancelRequestedSchema,
  ['print-dispatch'],
);

export type CoinsCancelRequested = proto.CoinsCancelRequested;
export const CoinsCancelRequested = event(
  'fulfilment.cancel_requested.coins',
  proto.CoinsCancelRequestedSchema,
  ['device-command'],
);

export type FulfilmentFinished = proto.FulfilmentFinished;
export const FulfilmentFinished = event('fulfilment.finished', proto.FulfilmentFinishedSchema, [
  'order',
]);

export type FulfilmentUncertain = proto.FulfilmentUncertain;
export const FulfilmentUncertain = event('fulfilment.uncertain', proto.FulfilmentUncertainSchema, [
  'order',
]);
