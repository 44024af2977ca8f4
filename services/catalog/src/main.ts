import { runService } from '#libs/service';
import { catalog } from './index.js';

await runService(catalog);
