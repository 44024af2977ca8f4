import { existsSync } from 'node:fs';
import { findChromium, findCopies, findDynamicSecurityPlugin } from './programs.js';

export interface Requirement {
  title: string;
  isMet(): boolean;
  /** The packages that provide it, of which a release may have only one. */
  apt: string[];
  /** The system services that the apt package would start, with spaces between them. */
  unit?: string;
  /** Absent for what only Linux needs. */
  brew?: string;
}

const has = (program: string): boolean => findCopies(program).length > 0;

/** Packages differ in where they put data, so only Debian's places are checked. */
const hasOnDebian = (path: string): boolean =>
  !existsSync('/etc/debian_version') || existsSync(path);

/** Math draws the equations in Word files. */
const LIBREOFFICE: Requirement[] = ['writer', 'calc', 'impress', 'math'].map((part) => ({
  title: `LibreOffice's ${part} module`,
  isMet: () => has('soffice') && hasOnDebian(`/usr/lib/libreoffice/share/registry/${part}.xcd`),
  apt: [`libreoffice-${part}-nogui`, `libreoffice-${part}`],
  brew: 'libreoffice',
}));

/** What stands in for the fonts of Windows, Office and phones. macOS brings its own. */
const FONTS: Requirement[] = [
  ['AR PL SungtiL GB', 'fonts-arphic-gbsn00lp', 'arphic-gbsn00lp/gbsn00lp.ttf'],
  ['AR PL KaitiM GB', 'fonts-arphic-gkai00mp', 'arphic-gkai00mp/gkai00mp.ttf'],
  ['AR PL UMing', 'fonts-arphic-uming', 'arphic/uming.ttc'],
  ['WenQuanYi Micro Hei', 'fonts-wqy-microhei', 'wqy/wqy-microhei.ttc'],
  ['Carlito', 'fonts-crosextra-carlito', 'crosextra/Carlito-Regular.ttf'],
  ['Caladea', 'fonts-crosextra-caladea', 'crosextra/Caladea-Regular.ttf'],
  ['Liberation', 'fonts-liberation', 'liberation/LiberationSans-Regular.ttf'],
  ['DejaVu Sans', 'fonts-dejavu-core', 'dejavu/DejaVuSans.ttf'],
  ['Symbola', 'fonts-symbola', 'ancient-scripts/Symbola_hint.ttf'],
  ['Hanazono', 'fonts-hanazono', 'hanazono/HanaMinB.ttf'],
  ['Unifont', 'fonts-unifont', 'unifont'],
].map(([family = '', name = '', file = '']) => ({
  title: `the font ${family}`,
  isMet: () =>
    ['truetype', 'opentype'].some((kind) => hasOnDebian(`/usr/share/fonts/${kind}/${file}`)),
  apt: [name],
}));

/** The programs that the local stack runs. */
export const REQUIREMENTS: Requirement[] = [
  {
    title: 'PostgreSQL',
    isMet: () => has('postgres'),
    apt: ['postgresql'],
    unit: 'postgresql',
    brew: 'postgresql@17',
  },
  {
    title: 'the NATS server',
    isMet: () => has('nats-server'),
    apt: ['nats-server'],
    unit: 'nats-server',
    brew: 'nats-server',
  },
  {
    title: 'Mosquitto 2 with its dynamic security plugin',
    isMet: () => findDynamicSecurityPlugin() !== undefined,
    apt: ['mosquitto'],
    unit: 'mosquitto',
    brew: 'mosquitto',
  },
  {
    title: "CUPS's ippeveprinter",
    isMet: () => has('ippeveprinter'),
    apt: ['cups-ipp-utils'],
    brew: 'cups',
  },
  {
    title: 'the D-Bus daemon',
    isMet: () => process.platform !== 'linux' || has('dbus-daemon'),
    apt: ['dbus-daemon', 'dbus'],
    brew: 'dbus',
  },
  ...LIBREOFFICE,
  ...FONTS,
  { title: 'Poppler', isMet: () => has('pdftocairo'), apt: ['poppler-utils'], brew: 'poppler' },
  {
    title: "Poppler's Chinese encodings",
    isMet: () => hasOnDebian('/usr/share/poppler/cMap/Adobe-GB1'),
    apt: ['poppler-data'],
  },
  {
    title: 'Bubblewrap',
    isMet: () => process.platform !== 'linux' || has('bwrap'),
    apt: ['bubblewrap'],
  },
];

/**
 * The tests also put a private CUPS server in front of a printer that has no PDF interpreter,
 * drive a browser, and check what is in deploy/.
 */
export const TEST_REQUIREMENTS: Requirement[] = [
  ...REQUIREMENTS,
  {
    title: 'the CUPS server',
    isMet: () => has('cupsd'),
    apt: ['cups-daemon'],
    unit: 'cups.service cups.socket cups.path',
    brew: 'cups',
  },
  {
    title: "CUPS's raster filters",
    isMet: () => process.platform !== 'linux' || existsSync('/usr/lib/cups/filter/pdftoraster'),
    apt: ['cups-core-drivers'],
    brew: 'cups',
  },
  { title: "CUPS's lpadmin", isMet: () => has('lpadmin'), apt: ['cups-client'], brew: 'cups' },
  {
    title: 'Chromium or Google Chrome',
    isMet: () => findChromium() !== undefined,
    // The shell comes first because the full browser builds a whole window for each test.
    apt: ['chromium-headless-shell', 'chromium', 'chromium-browser'],
    brew: 'google-chrome',
  },
  {
    title: 'Prometheus with promtool',
    isMet: () => has('prometheus') && has('promtool'),
    apt: ['prometheus'],
    unit: 'prometheus',
    brew: 'prometheus',
  },
  {
    title: 'HAProxy',
    isMet: () => has('haproxy'),
    apt: ['haproxy'],
    unit: 'haproxy',
    brew: 'haproxy',
  },
  {
    title: 'systemd-analyze',
    isMet: () => process.platform !== 'linux' || has('systemd-analyze'),
    apt: ['systemd'],
  },
];
