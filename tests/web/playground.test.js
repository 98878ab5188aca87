// One browser serves them all, since starting it is the slow part.
import './frame.js';
import './grids.js';
import './levels.js';
import './minecraft.js';
import './quests.js';
