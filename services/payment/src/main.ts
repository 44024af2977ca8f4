import { runService } from '#libs/service';
import { payment } from './index.js';

await runService(payment);
