import { SecretBox } from './secret-box.js';

const box = new SecretBox('11'.repeat(32));

it('opens what it sealed, and never seals alike twice', () => {
  const sealed = box.seal('密钥 secret', 'row 1');

  expect(box.open(sealed, 'row 1')).toBe('密钥 secret');
  expect(sealed.includes('secret')).toBe(false);
  expect(box.seal('密钥 secret', 'row 1')).not.toEqual(sealed);
});

it('opens the stored format', () => {
  expect(
    box.open(
      Buffer.from('01b75a82f8b2971cd52366fa61f30c4400d83597f3acf5e06d587c661d383d3e3dff0d', 'hex'),
      'row 1',
    ),
  ).toBe('secret');
});

it('refuses another key, another row and a changed byte', () => {
  const sealed = box.seal('secret', 'row 1');
  const refusal = 'was not sealed with this SECRETS_KEY';

  expect(() => new SecretBox('22'.repeat(32)).open(sealed, 'row 1')).toThrow(refusal);
  expect(() => box.open(sealed, 'row 2')).toThrow(refusal);
  sealed[sealed.length - 1] ^= 1;
  expect(() => box.open(sealed, 'row 1')).toThrow(refusal);
});
