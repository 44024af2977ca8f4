import { runService } from '#libs/service';
import { settlement } from './index.js';

await runService(settlement);
