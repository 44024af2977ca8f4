// The entry point of the confined process that checks a document's text against the fonts.
import { serve } from '../conversion/serve.js';
import { undrawn } from './undrawn.js';

await serve(undrawn);
