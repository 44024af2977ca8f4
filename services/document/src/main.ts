import { runService } from '#libs/service';
import { document } from './index.js';

await runService(document);
