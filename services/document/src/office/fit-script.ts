import { serve } from '../conversion/serve.js';
import { fitWorkbook } from './fit-workbook.js';

await serve(fitWorkbook);
