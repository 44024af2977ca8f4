import { isImei } from '#libs/contracts';

export const EVERY_UPLINK = 'dev/+/up';
export const SECURITY_REQUESTS = '$CONTROL/dynamic-security/v1';
export const SECURITY_REPLIES = `${SECURITY_REQUESTS}/response`;

export function downlinkOf(imei: string): string {
  return `dev/${imei}/down`;
}

export function uplinkOf(imei: string): string {
  return `dev/${imei}/up`;
}

export function senderOf(topic: string): string | undefined {
  const imei = /^dev\/([^/]+)\/up$/.exec(topic)?.[1];
  return imei !== undefined && isImei(imei) ? imei : undefined;
}
