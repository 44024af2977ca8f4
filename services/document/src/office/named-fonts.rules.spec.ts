import { FONT_TAGS, fontsOfSheets, fontsOfSlides, fontsOfWord } from './named-fonts.rules.js';
import { scanXml } from './xml.js';

function tagsOf(parts: Record<string, string>) {
  return Object.entries(parts).flatMap(([name, xml]) =>
    scanXml(name, `<root>${xml}</root>`, new Set(FONT_TAGS)),
  );
}

const THEME = `<a:majorFont><a:latin typeface="Heading"/></a:majorFont>
  <a:minorFont><a:latin typeface="Body"/><a:ea typeface=""/>
    <a:font script="Jpan" typeface="游明朝"/><a:font typeface="等线" script="Hans"/>
  </a:minorFont>`;

it("finds the fonts of a Word file's text, defaults, theme and the styles that it uses", () => {
  const style = (attributes: string, font: string) =>
    `<w:style ${attributes}><w:rPr><w:rFonts w:ascii="${font}"/></w:rPr></w:style>`;
  const tags = tagsOf({
    'word/document.xml': `<w:pStyle w:val="used"/><w:rFonts w:ascii='A &amp; B' w:eastAsia="&#23435;体"/>`,
    'word/styles.xml':
      '<w:docDefaults><w:rFonts w:ascii="Default" w:eastAsiaTheme="minorEastAsia"/></w:docDefaults>' +
      style('w:default="1"', 'Normal') +
      style('w:styleId="used"', 'Used') +
      style('w:styleId="unused"', 'Unused'),
    'word/theme/theme1.xml': THEME,
  });
  expect(fontsOfWord(tags)).toEqual(['A & B', '宋体', 'Default', 'Normal', 'Used', 'Body', '等线']);
});

it('finds the fonts of slides and their theme', () => {
  const tags = tagsOf({
    'ppt/slides/slide1.xml': '<a:latin typeface="+mn-lt"/><a:ea typeface="黑体"/>',
    'ppt/theme/theme1.xml': THEME,
  });
  expect(fontsOfSlides(tags)).toEqual(['黑体', 'Body', '等线']);
});

it("finds each of a workbook's fonts once, with or without a prefix", () => {
  const styles = '<name val="宋体"/><x:name val="Arial"/><name val="宋体"/>';
  expect(fontsOfSheets(tagsOf({ 'xl/styles.xml': styles }))).toEqual(['宋体', 'Arial']);
});
