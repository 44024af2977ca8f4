import { warningAbout } from './contents.js';

const header = (server: string, client: string) =>
  `;     Dumped from database version: ${server}\n;     Dumped by pg_dump version: ${client}\n`;

it('warns of a backup that its own server might not take back', () => {
  expect(warningAbout(header('16.4', '17.10 (Debian 17.10-1)'))).toMatch(/PostgreSQL 16.*to 17/);
  expect(warningAbout(header('17.2', '17.10 (Debian 17.10-1)'))).toBeUndefined();
});
