// The worker for levels, grids and quests, on the small module.
import { detectFormat, init } from 'wendway';

import { gridService } from '../grids/service.js';
import { levelService } from '../levels/service.js';
import { questService } from '../quests/service.js';
import { serve } from './serve.js';

const service = {
  ...levelService,
  ...gridService,
  ...questService,
  formatOf: async (file: File) => detectFormat(await file.arrayBuffer()),
};

export type FlatService = typeof service;

serve(service, init({ worlds: false }));
