import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import sharp from 'sharp';
import { tempDir } from '#test/temp';
import { Workshop } from '../src/conversion/workshop.js';
import { convertOffice } from '../src/office/convert-office.js';
import { printToPdf } from '../src/office/libreoffice.js';
import { docx, flatOpenDocument, paragraph } from './office-files.js';
import { isRed, lookAt, wordsOn } from './paper.js';

// These run without the sandbox, which would hide a hole in LibreOffice's own settings.

const requests: string[] = [];
const picturePath = join(tempDir('private'), 'red.png');
const server = createServer((request, response) => {
  requests.push(request.url!);
  response.end(readFileSync(picturePath));
});
const urlOf = (path: string) => `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`;

beforeAll(async () => {
  const create = { width: 50, height: 50, channels: 3, background: 'red' } as const;
  await sharp({ create }).toFile(picturePath);
  await once(server.listen(0, '127.0.0.1'), 'listening');
});
afterAll(() => void server.close());

function workshopWith(file: Uint8Array) {
  const limits = { memoryBytes: 2 ** 31, timeLimitMs: 50_000 };
  const dir = tempDir("工坊 it's <&>");
  const workshop = new Workshop(AbortSignal.timeout(50_000), { sandbox: 'none', dir, ...limits });
  writeFileSync(workshop.pathOf('original'), file);
  return [workshop, workshop.pathOf('original')] as const;
}

it('neither fetches a linked picture nor reads one from the disk', async () => {
  const linkedPictures = [urlOf('/picture.png'), pathToFileURL(picturePath).href];
  const file = docx(paragraph('正文'), { linkedPictures });
  const pdf = readFileSync((await convertOffice(...workshopWith(file))).path);

  expect((await wordsOn(pdf))[0]).toContain('正文');
  expect([requests, (await lookAt(pdf)).boxOf(isRed)]).toEqual([[], undefined]);
});

// Opened in the ordinary way, in a profile that allows macros, this file does make its folder.
it('does not run a macro', async () => {
  const mark = join(tempDir('macro'), 'ran');
  const file = flatOpenDocument(
    'text',
    `<office:scripts>
      <office:script script:language="ooo:Basic"><ooo:libraries>
        <ooo:library-embedded ooo:name="Standard"><ooo:module ooo:name="Main"><ooo:source-code>
          Sub Mark
            MkDir "${mark}"
          End Sub
        </ooo:source-code></ooo:module></ooo:library-embedded>
      </ooo:libraries></office:script>
      <office:event-listeners><script:event-listener script:language="ooo:script"
        script:event-name="dom:load" xlink:type="simple"
        xlink:href="vnd.sun.star.script:Standard.Main.Mark?language=Basic&amp;location=document"/>
      </office:event-listeners>
    </office:scripts>
    <office:body><office:text><text:p>untouched</text:p></office:text></office:body>`,
  );
  const path = await printToPdf(...workshopWith(file), 'OpenDocument Text Flat XML');
  expect(await wordsOn(readFileSync(path!))).toEqual(['untouched']);
  expect(existsSync(mark)).toBe(false);
});
