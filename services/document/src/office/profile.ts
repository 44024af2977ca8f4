import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

type Settings = Record<string, Record<string, string | number | boolean>>;

/** A file may neither run code nor pull in anything from outside itself, sandbox or not. */
const GUARDS: Settings = {
  'Office.Common/Security/Scripting': {
    DisableMacrosExecution: true,
    MacroSecurityLevel: 3,
    BlockUntrustedRefererLinks: true,
    DisableActiveContent: true,
  },
  // Both mean "never".
  'Office.Calc/Content/Update': { Link: 1 },
  'Office.Writer/Content/Update': { Link: 2 },
};

const NEVER_RECALCULATE = 1;

const PRINTING: Settings = {
  // Gives A4 where a file names no paper, and Chinese dates where it names no format.
  'Setup/L10N': { ooSetupSystemLocale: 'zh-CN' },
  'Office.Linguistic/General': { DefaultLocale_CJK: 'zh-CN' },
  'Office.Calc/Formula/Load': {
    OOXMLRecalcMode: NEVER_RECALCULATE,
    ODFRecalcMode: NEVER_RECALCULATE,
  },
  'Office.Common/Filter/PDF/Export': {
    ExportBookmarks: false,
    ExportFormFields: false,
    ExportHiddenSlides: false,
    ExportNotes: false,
    ExportNotesPages: false,
    // The blank page before a chapter keeps it on a front side.
    IsSkipEmptyPages: false,
  },
};

/** On the first start of a version it tests its graphics, which takes longer than most files. */
const NOT_NEW: Settings = { 'Setup/Product': { ooSetupLastVersion: '999.0' } };

/** A new profile in `parent`. Runs that share one lose each other's files. */
export async function writeProfile(parent: string): Promise<string> {
  const items = Object.entries({ ...GUARDS, ...PRINTING, ...NOT_NEW }).flatMap(([path, values]) =>
    Object.entries(values).map(
      ([name, value]) =>
        `<item oor:path="/org.openoffice.${path}">` +
        `<prop oor:name="${name}" oor:op="fuse"><value>${value}</value></prop></item>`,
    ),
  );
  const profile = await mkdtemp(join(parent, 'profile-'));
  await mkdir(join(profile, 'user'));
  await writeFile(
    join(profile, 'user/registrymodifications.xcu'),
    `<oor:items xmlns:oor="http://openoffice.org/2001/registry">${items.join('\n')}</oor:items>`,
  );
  return profile;
}
