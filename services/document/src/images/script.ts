// The entry point of the confined process that decodes a picture.
import { serve } from '../conversion/serve.js';
import { pictureToPdf } from './picture-to-pdf.js';

await serve(pictureToPdf);
