import { Catalog, type PrinterView } from '#libs/contracts';
import { unwrap } from '#libs/http';
import type { Bus } from '#libs/messaging';
import { PrinterReply } from './printers.dto.js';

/** Adds the catalog's half in one call. A binding that has no machine is no printer, and is left out. */
export async function describePrinters(bus: Bus, views: PrinterView[]): Promise<PrinterReply[]> {
  const printerIds = views.map(({ id }) => id);
  const { machines } = unwrap(await bus.call(Catalog.summarisePrinters, { printerIds }));
  return views.flatMap((view) => {
    const machine = machines.find(({ deviceId }) => deviceId === view.id);
    return machine?.tenantId === view.tenantId ? [new PrinterReply(machine, view)] : [];
  });
}
