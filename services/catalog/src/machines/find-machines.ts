import { Controller } from '@nestjs/common';
import {
  type Answer,
  Catalog,
  type GetMachineRequest,
  type GetMachineResponse,
  type InspectMachineRequest,
  type InspectMachineResponse,
  type ListDeviceIdsRequest,
  type ListDeviceIdsResponse,
  type ListMachinesRequest,
  type ListMachinesResponse,
  type ListStorePrintersRequest,
  type ListStorePrintersResponse,
  Refusal,
  type ResolveStickerRequest,
  type ResolveStickerResponse,
  type SummariseBoardsRequest,
  type SummariseBoardsResponse,
  type SummarisePrintersRequest,
  type SummarisePrintersResponse,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { machineByCode, machineById, printersOfStore } from './machine.queries.js';
import { MACHINE_NOT_FOUND } from './machine.rules.js';
import { isRetired } from './sticker.queries.js';
import { deviceIdsIn, machinesByDeviceId, pageOfMachines } from './summary.queries.js';

const MAX_PAGE = 500;
/** Other lists say `invalid_page`, but a released code does not change. */
const INVALID_LIMIT = Refusal.invalid(
  'invalid_limit',
  `Ask for 1 to ${MAX_PAGE} machines at a time.`,
);
/** As many of the longest ids fit in one NATS message. */
const MAX_DEVICE_IDS = 10_000;

@Controller()
export class FindMachines {
  constructor(private readonly database: Database) {}

  @OnCall(Catalog.resolveSticker)
  async resolve(request: ResolveStickerRequest): Promise<Answer<ResolveStickerResponse>> {
    // People type the code when a sticker is too worn to scan.
    const code = request.code.normalize('NFKC').trim().toUpperCase();
    const found = await machineByCode(this.database, code);
    if (found) return { machine: found.machine };

    return (await isRetired(this.database, code))
      ? Refusal.notFound('sticker_replaced', 'This sticker has been replaced. Scan the new one.')
      : Refusal.notFound('machine_not_found', 'No machine has this code.');
  }

  @OnCall(Catalog.getMachine)
  async get({ machineId }: GetMachineRequest): Promise<Answer<GetMachineResponse>> {
    const found = await machineById(this.database, machineId);
    return found ? { machine: found.machine } : MACHINE_NOT_FOUND;
  }

  @OnCall(Catalog.inspectMachine)
  async inspect({ machineId }: InspectMachineRequest): Promise<Answer<InspectMachineResponse>> {
    return (await machineById(this.database, machineId)) ?? MACHINE_NOT_FOUND;
  }

  @OnCall(Catalog.listMachines)
  async list(request: ListMachinesRequest): Promise<Answer<ListMachinesResponse>> {
    if (request.limit < 1 || request.limit > MAX_PAGE) return INVALID_LIMIT;
    return { machines: await pageOfMachines(this.database, request) };
  }

  @OnCall(Catalog.listStorePrinters)
  async listPrinters({
    storeId,
  }: ListStorePrintersRequest): Promise<Answer<ListStorePrintersResponse>> {
    return { machines: await printersOfStore(this.database, storeId) };
  }

  @OnCall(Catalog.summarisePrinters)
  async summarise({
    printerIds,
  }: SummarisePrintersRequest): Promise<Answer<SummarisePrintersResponse>> {
    if (printerIds.length > MAX_PAGE) return INVALID_LIMIT;
    return { machines: await machinesByDeviceId(this.database, 'printer', printerIds) };
  }

  @OnCall(Catalog.summariseBoards)
  async summariseBoards({
    imeis,
  }: SummariseBoardsRequest): Promise<Answer<SummariseBoardsResponse>> {
    if (imeis.length > MAX_PAGE) return INVALID_LIMIT;
    return { machines: await machinesByDeviceId(this.database, 'arcade', imeis) };
  }

  @OnCall(Catalog.listDeviceIds)
  async listDeviceIds(request: ListDeviceIdsRequest): Promise<Answer<ListDeviceIdsResponse>> {
    const deviceIds = await deviceIdsIn(this.database, request, MAX_DEVICE_IDS + 1);
    if (deviceIds.length <= MAX_DEVICE_IDS) return { deviceIds };
    const message = `There are over ${MAX_DEVICE_IDS} machines. Ask for one store at a time.`;
    return Refusal.invalid('too_many_machines', message);
  }
}
