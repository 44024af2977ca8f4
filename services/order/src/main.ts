import { runService } from '#libs/service';
import { order } from './index.js';

await runService(order);
