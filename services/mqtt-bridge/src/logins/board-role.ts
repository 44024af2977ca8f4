import { downlinkOf, uplinkOf } from '../broker/topics.js';

export interface Role {
  readonly rolename: string;
  readonly acls: readonly { acltype: string; topic: string; allow: boolean }[];
}

/**
 * All that a board may do, since the broker refuses whatever no role allows. Each board has a role
 * of its own because Mosquitto before 2.1 cannot put the user name into a topic. A shared one would
 * let a board subscribe to another's topic, and so make that board seem connected.
 */
export function boardRole(imei: string): Role {
  return {
    rolename: imei,
    acls: [
      { acltype: 'subscribeLiteral', topic: downlinkOf(imei), allow: true },
      { acltype: 'publishClientReceive', topic: downlinkOf(imei), allow: true },
      { acltype: 'publishClientSend', topic: uplinkOf(imei), allow: true },
    ],
  };
}
