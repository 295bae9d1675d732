// The rule text that OD&D and AD&D 1e share.
import combat from './rules/combat.rules';
import story from './rules/story.rules';
import tactics from './rules/tactics.rules';
import warnings from './rules/warnings.rules';

export const PROCEDURE = [combat, tactics];
export const HIDDEN = [story, warnings];
