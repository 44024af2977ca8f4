import { PageSizes, PDFDocument } from '@cantoo/pdf-lib';
import sharp from 'sharp';
import { eventually } from '#test/eventually';
import { makePdf } from '#test/pdf';
import { docx, paragraph } from '../../services/document/test/office-files.js';
import type { Phone } from './phone.js';
import { behave, printer, world } from './world.js';

const pdf = async (pages: number, name = 'notes.pdf') => ({
  name,
  buffer: await makePdf({ pages }),
});
const status = (phone: Phone) => phone.screen.getByRole('status');

async function withFile(pages: number, index = 0) {
  const phone = await world.phone('en');
  await phone.scan(printer(index).code);
  await phone.pick('Chat files', await pdf(pages));
  await phone.expectText(`${pages} sides · ${pages} sheets`, status(phone));
  return phone;
}

async function pay(phone: Phone) {
  await phone.tap('Pay and print');
  await phone.tap('Confirm payment');
}

function thesis() {
  const text =
    '无人值守设备把支付、消息和实物交付分开记录，再逐日核对。任何一步没有回音，都不能当作成功或失败。';
  const chapters = ['绪论', '相关工作', '系统设计', '实验', '结论'].map((title, index) => {
    const pageBreak = index > 0 ? '<w:pageBreakBefore/>' : '';
    const heading = `<w:p><w:pPr>${pageBreak}</w:pPr><w:r><w:rPr><w:b/><w:sz w:val="44"/></w:rPr><w:t>第 ${index + 1} 章 ${title}</w:t></w:r></w:p>`;
    return heading + paragraph(text.repeat(4)).repeat(4);
  });
  return { name: '毕业论文.docx', buffer: Buffer.from(docx(chapters.join(''))) };
}

describe('printing', () => {
  it('takes a thesis from a chat to paper, and deletes it on request', async () => {
    const phone = await world.phone();
    await phone.scan(printer().code);
    await phone.expectText('Printer A1 Store A · 无需排队 可以使用');
    await phone.expectText('A4 黑白 ¥0.20 ¥0.15', phone.card('每面价格'));
    await phone.shoot('printer-zh');

    await phone.pick('聊天文件', thesis());
    await phone.expectText('¥1 5 面 · 5 张纸', status(phone));
    await phone.choose('双面');
    await phone.tap('+');
    await phone.page.getByRole('textbox').last().fill('1-4');
    await phone.expectText('¥1.20 8 面 · 4 张纸', status(phone));
    await phone.screen.locator('img').waitFor();
    await phone.shoot('print-options-zh');

    await phone.button('预览').last().click();
    await phone.button('第 6 页').waitFor();
    await phone.shoot('preview-zh');
    await phone.screen.evaluate((main) => main.scrollIntoView(false));
    await phone.button('第 8 页').locator('img').waitFor();
    await phone.page.goBack();

    behave({ holdAfterImpressions: 4 });
    await phone.tap('支付并打印');
    await phone.tap('确认支付');
    await phone.expectText('正在打印，已完成 4/8 面');
    await phone.shoot('printing-zh');
    behave({});
    await phone.expectText('8 面已打印完成 取件：Store A · Printer A1');
    expect((await world.stack.printouts(0)).at(-1)).toBe(8);
    await phone.shoot('printed-zh');

    const [{ documentIds }] = await phone.orders();
    await phone.tap('立即删除我的文件');
    await phone.tap('确认删除');
    await phone.expectText('文件已删除', phone.card('文件'));
    await expect(
      (await phone.customer()).api.get(`/v1/documents/${documentIds}`),
    ).rejects.toMatchObject({
      code: 'document_deleted',
    });
    await phone.tap('继续打印');
    await phone.expectText('选择要打印的文件');
  });

  it('says why a file is refused, and sells nothing until it is removed', async () => {
    const locked = await PDFDocument.create();
    locked.addPage(PageSizes.A4);
    locked.encrypt({ userPassword: 'secret' });
    const phone = await withFile(2);
    await phone.pick('Chat files', {
      name: 'payslip.pdf',
      buffer: Buffer.from(await locked.save()),
    });

    await phone.expectText('This file has a password', phone.card('payslip.pdf'));
    expect(await phone.button('Pay and print').isDisabled()).toBe(true);
    await phone.shoot('file-refused');

    await phone.tap('Remove', phone.card('payslip.pdf'));
    await phone.expectText('¥0.40', status(phone));
    await phone.page.getByRole('textbox').last().fill('2-9');
    await phone.expectText('goes past the last page, which is 2');
    expect(await phone.button('Pay and print').isDisabled()).toBe(true);
    await phone.shoot('pages-wrong');
  });

  it('retries an upload, and prices photos in colour only where the printer has it', async () => {
    const photo = await sharp({
      create: { width: 600, height: 800, channels: 3, background: '#c33' },
    })
      .jpeg()
      .toBuffer();
    const phone = await world.phone('en');
    await phone.scan(printer().code);
    await phone.context.route('**/files**', async (route) => {
      // It says so only until its last try has failed.
      await phone.expectText('Uploading');
      await phone.shoot('uploading');
      await route.abort();
    });
    await phone.pick('Album', { name: 'photo.jpg', buffer: photo });
    await phone.expectText('No connection', phone.card('photo.jpg'));
    await phone.shoot('upload-failed');

    await phone.context.unrouteAll();
    await phone.tap('Try again');
    await phone.pick('Camera', { name: 'camera.jpg', buffer: photo });
    await phone.choose('Colour');
    await phone.expectText('¥2 2 sides', status(phone));

    await phone.choose('Two-sided');
    await phone.expectText('¥1.80 2 sides · 1 sheet', status(phone));
    await phone.choose('Its own');
    await phone.expectText('¥2 2 sides · 2 sheets', status(phone));

    await phone.scan(printer(2).code);
    await phone.expectText('¥0.40 2 sides', status(phone));
    await phone.expectText('Colour Black and white', phone.card('Options'));
  });

  it('keeps one order through a cancelled payment and a closed app', async () => {
    const before = (await world.stack.printouts(0)).length;
    const phone = await withFile(3);
    await phone.tap('Pay and print');
    await phone.tap('Cancel');
    await phone.expectText('Payment cancelled');

    await phone.scan(printer().code);
    await pay(phone);
    await phone.expectText('3 sides printed');
    expect(await phone.orders()).toMatchObject([{ delivered: 3 }]);
    expect(await world.stack.printouts(0)).toHaveLength(before + 1);

    await phone.tap('Print these files again');
    await phone.tap('Pay and print');
    await phone.tap('Cancel');
    await phone.expectText('Payment cancelled');
    await phone.choose('Two-sided');
    await phone.expectText('3 sides · 2 sheets', status(phone));
    expect(await phone.screen.innerText()).not.toContain('the same order');
    await pay(phone);
    await phone.expectText('3 sides printed', status(phone));
    await eventually(async () =>
      expect(await phone.orders()).toMatchObject([
        { delivered: 3 },
        { payment: 'closed' },
        { delivered: 3 },
      ]),
    );

    await phone.scan(world.stack.boards[0].code);
    await phone.tap(/^Print of 3 sides/);
    await phone.tap('Print these files again');
    await phone.expectText('3 sides · 2 sheets', status(phone));
  });

  it('shows the queue and an empty tray, and cancels only a print that has not begun', async () => {
    behave({ holdAfterImpressions: 1 });
    const first = await withFile(2);
    await pay(first);
    await first.expectText('Printing, 1 of 2 sides done');
    expect(await first.button('Cancel order').count()).toBe(0);

    const second = await withFile(4);
    await second.expectText('1 job ahead');
    await pay(second);
    await second.expectText('In the queue, behind 1 job');
    await second.shoot('queued');
    await second.tap('Cancel order');
    await second.shoot('cancel-question');
    await second.tap('Yes, cancel it');
    await second.expectText('Nothing was printed, ¥0.80 has been refunded');

    behave({ emptyAfterImpressions: 1 });
    await first.expectText('The printer is waiting for paper');
    await first.shoot('held-up');
    behave({});
    await first.expectText('2 sides printed');
    expect(await world.stack.printouts(0)).not.toContain(4);
  });

  it('moves a print from an unplugged printer only when the customer agrees', async () => {
    const { stack } = world;
    const policy = { waitSeconds: 900, maxAttempts: 3, reassignAfterSeconds: 1 };
    await world.staff.put('/tenants/demo/print-policy', policy);
    const phone = await withFile(6);
    await phone.tap('Pay and print');
    await phone.button('Confirm payment').waitFor();

    const demo = await phone.context.newPage();
    await demo.goto(`${stack.demoUrl}?lang=en`);
    const controls = demo.getByRole('region', { name: 'Printer A1' });
    await controls.getByRole('button', { name: 'Unplug' }).click();
    await controls.getByRole('button', { name: 'Plug in' }).waitFor();
    await demo.close();
    const latecomer = await world.phone('en');
    await latecomer.scan(printer().code);
    await latecomer.expectText('This machine is offline');
    expect(await latecomer.button('Chat files').count()).toBe(0);
    await latecomer.shoot('printer-offline');

    await phone.tap('Confirm payment');
    await phone.button('Move to Printer A2').waitFor();
    await phone.shoot('move-offer');
    await phone.tap('No, keep waiting');
    await phone.button('See other printers').waitFor();
    expect(await phone.orders()).toMatchObject([
      { fulfilment: 'in_progress', machineName: 'Printer A1' },
    ]);

    await phone.tap('See other printers');
    await phone.tap('Move to Printer A2');
    await phone.expectText('6 sides printed Collect from Printer A2, Store A');
    expect(await stack.printouts(1)).toEqual([6]);
    expect(await stack.printouts(0)).not.toContain(6);
  });
});
