//! How a player would say the keywords that the game itself uses.

use crate::files::normalise;

/// What a keyword does in a sentence.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PartOfSpeech {
    /// A plural: "for cavalry", "against cavalry".
    Who,
    /// What is carried or dealt: "with spears", "against spears".
    Gear,
    /// It follows "while" or "who are".
    State,
    /// It stands by itself: "from the flank".
    Manner,
}

const WHO: &[(&str, &str)] = &[
    ("infantry", "infantry"),
    ("cavalry", "cavalry"),
    ("archer", "archers"),
    ("caster", "casters"),
    ("engine", "engines"),
    ("monster", "monsters"),
    ("beast", "beasts"),
    ("giant", "giants"),
    ("general", "generals"),
    ("undead", "the undead"),
    ("wall", "walls"),
    ("gate", "gates"),
];
const GEAR: &[(&str, &str)] = &[
    ("sword", "swords"),
    ("axe", "axes"),
    ("spear", "spears"),
    ("shield", "shields"),
    ("bow", "bows"),
    ("plate", "plate armour"),
    ("missile", "missiles"),
    ("siege", "siege weapons"),
    ("twohanded", "two-handed weapons"),
    ("armourpiercing", "armour-piercing blows"),
    ("freestrike", "free strikes"),
    ("slash", "cuts"),
    ("pierce", "thrusts"),
    ("bludgeon", "blunt blows"),
    ("fire", "fire"),
    ("lightning", "lightning"),
    ("magic", "magic"),
    ("poison", "poison"),
    ("fear", "fear"),
    ("stun", "stuns"),
];
const STATES: &[(&str, &str)] = &[
    ("engaged", "in melee"),
    ("airborne", "in the air"),
    ("rousing", "getting up"),
    ("deserted", "among fleeing friends"),
    ("led", "near a general"),
    ("beaten", "on a beaten side"),
    ("ratedford20", "rated for the d20"),
];
/// These need only a small letter.
const PLAIN_STATES: &str = "moving running tired withdrawing disordered charging braced hidden ambushing surprised \
    casting sitting resting sleeping wavering routing rallied bloodied shaken flanked leaderless burning amphibious \
    fireproof ambidextrous";
const MANNERS: &[(&str, &str)] = &[
    ("melee", "in melee"),
    ("ranged", "at range"),
    ("front", "from the front"),
    ("flank", "from the flank"),
    ("rear", "from the rear"),
    ("ahead", "straight ahead"),
    ("downhill", "from higher ground"),
    ("uphill", "from lower ground"),
    ("obstructed", "through cover"),
    ("mainhand", "in the main hand"),
    ("offhand", "in the off hand"),
    ("day", "by day"),
    ("dusk", "at dusk"),
    ("night", "at night"),
    ("rain", "in rain"),
    ("fog", "in fog"),
];

/// Returns `None` for a keyword of a mod's own.
pub(super) fn look_up(keyword: &str) -> Option<(PartOfSpeech, &'static str)> {
    use PartOfSpeech::*;
    let keyword = normalise(keyword);
    let listed = [(Who, WHO), (Gear, GEAR), (State, STATES), (Manner, MANNERS)]
        .into_iter()
        .find_map(|(part, list)| list.iter().find(|(known, _)| *known == keyword).map(|(_, words)| (part, *words)));
    listed.or_else(|| PLAIN_STATES.split(' ').find(|known| *known == keyword).map(|words| (State, words)))
}
