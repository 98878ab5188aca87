// One browser of each kind serves them all, since starting it is the slow part.
import './frame.js';
import './grids.js';
import './keeping.js';
import './levels.js';
import './minecraft.js';
import './quests.js';
import './waiting.js';
