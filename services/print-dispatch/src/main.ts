import { runService } from '#libs/service';
import { printDispatch } from './index.js';

await runService(printDispatch);
