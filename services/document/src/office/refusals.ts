import type { Rejection } from '../conversion/rejection.js';

export const LOCKED: Rejection = {
  code: 'password_protected',
  message: 'The file needs a password to open. Save a copy without one and upload that.',
};

export const DAMAGED: Rejection = {
  code: 'damaged',
  message: 'The file is damaged or incomplete. Download or save it again, or export it as a PDF.',
};

export const OFD: Rejection = {
  code: 'unsupported_format',
  message: 'OFD files cannot be printed. Upload the PDF version; an invoice’s issuer offers both.',
};

export const UNPACKS_TOO_LARGE: Rejection = {
  code: 'too_large',
  message: 'The file unpacks to over 500 MB or 10,000 parts. Split it, or export it as a PDF.',
};
