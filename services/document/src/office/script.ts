import { serve } from '../conversion/serve.js';
import { inspect } from './inspect.js';

await serve(inspect);
