import { runService } from '#libs/service';
import { admin } from './index.js';

await runService(admin);
