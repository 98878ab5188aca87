// The worker for Minecraft, on the full module.
import { init } from 'wendway';

import { worldService } from '../minecraft/service.js';
import { serve } from './serve.js';

export type WorldService = typeof worldService;

serve(worldService, init());
