import { resolve } from 'node:path';
import { InvalidArgumentError } from 'commander';

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

export function imei(text: string): string {
  if (/^\d{15}$/.test(text)) return text;
  throw new InvalidArgumentError('It must be 15 digits.');
}

export function notEmpty(text: string): string {
  if (text !== '') return text;
  throw new InvalidArgumentError('It must not be empty.');
}

/** Gathers each `NAME=ADDRESS`. An address may hold a `=` of its own. */
export function namedAddresses(text: string, earlier: [string, string][] = []): [string, string][] {
  const [, name, address] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (name && address) return [...earlier, [name, address]];
  throw new InvalidArgumentError('It must look like front=ipp://192.168.1.20/ipp/print.');
}

export function brokerUrl(text: string): string {
  // The MQTT client would read credentials and options from anything but a host and a port.
  if (/^mqtts?:\/\/[^/?#@\s]+\/?$/.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError('It must look like mqtt://host:1883 or mqtts://host:8883.');
}

/** npm runs a script in the package's folder, but a path is meant from where it was typed. */
export function asTyped(path: string): string {
  const { npm_package_name: runBy, INIT_CWD: typedIn = '.' } = process.env;
  return resolve(runBy === 'scanvend' ? typedIn : '.', path);
}
