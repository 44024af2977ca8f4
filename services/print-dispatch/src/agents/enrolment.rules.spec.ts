import { displayCode, normalCode } from './enrolment.rules.js';

it.each([
  displayCode('7KQ2M9XDH4RT'),
  '7kq2m9xdh4rt',
  ' 7KQ2 M9XD\u3000H4RT\r\n',
  '7KQ2——M9XD–H4RT',
  '７ｋｑ２－Ｍ９ＸＤ－ｈ４ｒｔ',
  '\u200b7KQ2-M9XD-H4RT\ufeff',
])('reads %j as the code', (typed) => {
  expect(normalCode(typed)).toBe('7KQ2M9XDH4RT');
});
