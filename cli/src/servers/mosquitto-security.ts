import { createHmac, pbkdf2Sync } from 'node:crypto';

// What Mosquitto itself uses. The password is long and random, so it needs no slow hash.
const ITERATIONS = 101;

/** The broker's first dynamic security file. The bridge adds the boards and their roles later. */
export function firstSecurityFile(bridgeUsername: string, bridgePassword: string): string {
  // The same login gives the same file, so a file that differs means that the login has changed.
  const salt = createHmac('sha256', bridgePassword).update('salt').digest().subarray(0, 12);
  const hash = pbkdf2Sync(bridgePassword, salt, ITERATIONS, 64, 'sha512');
  const allow = (acltype: string, topic: string): object => ({ acltype, topic, allow: true });

  return JSON.stringify({
    defaultACLAccess: {
      publishClientSend: false,
      publishClientReceive: false,
      subscribe: false,
      unsubscribe: true,
    },
    clients: [
      {
        username: bridgeUsername,
        password: hash.toString('base64'),
        salt: salt.toString('base64'),
        iterations: ITERATIONS,
        roles: [{ rolename: 'bridge' }],
      },
    ],
    roles: [
      {
        rolename: 'bridge',
        acls: [
          allow('publishClientSend', '$CONTROL/dynamic-security/#'),
          allow('subscribePattern', '$CONTROL/dynamic-security/#'),
          allow('publishClientReceive', '$CONTROL/dynamic-security/#'),
          allow('subscribePattern', 'dev/+/up'),
          allow('publishClientReceive', 'dev/+/up'),
          allow('publishClientSend', 'dev/+/down'),
        ],
      },
    ],
  });
}
