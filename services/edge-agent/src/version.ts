/** As in package.json. A test keeps the two in step. */
export const VERSION = '0.1.0';
