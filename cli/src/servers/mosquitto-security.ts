import { pbkdf2Sync, randomBytes } from 'node:crypto';

// What Mosquitto itself uses. The password is long and random, so it needs no slow hash.
const ITERATIONS = 101;

/**
 * Confines each board to its own two topics. Dynamic security cannot put the user name into a
 * topic before Mosquitto 2.1, and passes to this file whatever it has no rule for.
 */
export const BOARD_ACL = `pattern write dev/%u/up
pattern read dev/%u/down
`;

/** The broker's first dynamic security file. The bridge adds the boards and their role later. */
export function firstSecurityFile(bridgeUsername: string, bridgePassword: string): string {
  const salt = randomBytes(12);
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
