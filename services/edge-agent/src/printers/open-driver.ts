import type { Address } from './address.js';
import type { DriverSettings } from './config.js';
import type { Driver } from './driver.js';
import { CupsQueue } from './ipp/cups-queue.js';
import { IppPrinter } from './ipp/ipp-printer.js';
import { WindowsQueue } from './windows/windows-queue.js';

export function openDriver(address: Address, settings: DriverSettings): Driver {
  switch (address.driver) {
    case 'ipp':
      return new IppPrinter(address, settings.printerPollMs);
    case 'cups':
      return new CupsQueue(address, settings.printerPollMs);
    case 'windows':
      return new WindowsQueue(address.queue, settings);
  }
}
