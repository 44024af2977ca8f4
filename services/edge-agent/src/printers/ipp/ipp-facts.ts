import * as z from 'zod';
import { type Endpoint, readAnswer, requestIpp, setOf, TEXT, WORD } from './ipp-request.js';
import type { IppFacts } from './ipp-status.rules.js';

const PRINTER = z.object({
  'printer-state': WORD,
  'printer-state-reasons': setOf(WORD),
  'printer-is-accepting-jobs': z.boolean().default(true),
  'document-format-supported': setOf(WORD),
  'document-format-preferred': setOf(WORD),
  'operations-supported': setOf(WORD),
  'media-supported': setOf(WORD),
  'sides-supported': setOf(WORD),
  'color-supported': z.boolean().optional().catch(undefined),
  'print-color-mode-supported': setOf(WORD),
  'print-scaling-supported': setOf(WORD),
  'printer-supply': setOf(WORD),
  'printer-supply-description': setOf(TEXT),
  'marker-names': setOf(TEXT),
  'marker-levels': setOf(z.int().catch(-1)),
  'printer-make-and-model': TEXT.optional(),
  'printer-error-policy': TEXT.optional(),
  'device-uri': WORD.optional(),
});

export async function askForFacts(endpoint: Endpoint): Promise<IppFacts> {
  const response = await requestIpp(endpoint, {
    operation: 'Get-Printer-Attributes',
    attributes: { 'requested-attributes': Object.keys(PRINTER.shape) },
  });
  const printer = readAnswer(PRINTER, response['printer-attributes-tag'][0]);
  return {
    state: printer['printer-state'],
    reasons: printer['printer-state-reasons'],
    acceptsJobs: printer['printer-is-accepting-jobs'],
    // A printer may send its list twice, as ippeveprinter does, and the client keeps only the last.
    formats: [...printer['document-format-supported'], ...printer['document-format-preferred']],
    operations: printer['operations-supported'],
    media: printer['media-supported'],
    sides: printer['sides-supported'],
    colour: printer['color-supported'],
    colourModes: printer['print-color-mode-supported'],
    scalings: printer['print-scaling-supported'],
    supplies: printer['printer-supply']
      .map((fields, index) => ({ fields, name: printer['printer-supply-description'][index] }))
      .filter(({ fields }) => fields),
    markers: printer['marker-names']
      .map((name, index) => ({ name, level: printer['marker-levels'][index] }))
      .filter(({ name }) => name),
    model: printer['printer-make-and-model'],
    errorPolicy: printer['printer-error-policy'],
    deviceUri: printer['device-uri'],
  };
}
