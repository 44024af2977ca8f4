// The entry point of the confined process that decodes a text.
import { serve } from '../conversion/serve.js';
import { textToOdt } from './text-to-odt.js';

await serve(textToOdt);
