import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempDir } from '#test/temp';
import { undrawn } from './undrawn.js';

it('finds characters that no font has, and those that were left in a font without them', () => {
  const dir = tempDir('undrawn');
  const [textPath, xmlPath] = [join(dir, 'drawn.txt'), join(dir, 'drawn.xml')];
  writeFileSync(textPath, '\uf0b7 李喆堃镕𰻞\u200b\n\f');
  writeFileSync(
    xmlPath,
    `<fontspec id="0" size="18" family="BAAAAA+Song" color="#000000"/>
    <fontspec id="1" size="18" family="CAAAAA+Ming" color="#000000"/>
    <fontspec id="2" size="18" family="DAAAAA+TheFilesOwn" color="#000000"/>
    <text top="1" font="0">\uf0b7 <b>李喆</b>\ue863</text>
    <text top="2" font="1">堃</text>
    <text top="3" font="2">镕</text>`,
  );
  const coverage = 'A Song\tSong\t674e\nA Ming\tMing\t5586 5803 9555 e863\n';

  expect(undrawn({ textPath, xmlPath, coverage })).toEqual(['𰻞', '喆', '\ue863']);
});
