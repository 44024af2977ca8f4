import { runService } from '#libs/service';
import { edgeAgent } from './index.js';

await runService(edgeAgent);
