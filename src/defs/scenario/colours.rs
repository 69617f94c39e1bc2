//! Which colour each army has.

use crate::defs::Faction;

/// The first two are red and blue, which few eyes confuse.
pub(crate) const USUAL_COLOURS: [[u8; 3]; 8] = [
    [208, 52, 44],
    [44, 104, 214],
    [236, 190, 48],
    [142, 78, 190],
    [236, 236, 230],
    [36, 176, 170],
    [240, 130, 30],
    [48, 48, 54],
];
/// Two colours whose channels differ by less than this in all are hard to tell apart on the field.
const ALIKE: u32 = 130;

/// Each army is the colour that it names, if any, and its faction.
pub(crate) fn army_colours(armies: &[(Option<[u8; 3]>, Option<&Faction>)]) -> Vec<[u8; 3]> {
    let usual = |index: usize| USUAL_COLOURS[index % USUAL_COLOURS.len()];
    let has_factions = armies.iter().any(|(_, faction)| faction.is_some());
    let mut taken: Vec<_> = armies.iter().filter_map(|(named, _)| *named).collect();
    let choose = |(index, &(named, faction)): (usize, &(Option<[u8; 3]>, Option<&Faction>))| {
        let own = faction.iter().flat_map(|faction| &faction.colours).copied();
        let mut choices = own.chain((index..index + USUAL_COLOURS.len()).map(usual));
        let is_free = |colour: &[u8; 3]| {
            !has_factions
                || taken.iter().all(|other| {
                    (0..3).map(|channel| u32::from(colour[channel].abs_diff(other[channel]))).sum::<u32>() >= ALIKE
                })
        };
        let colour = named.or_else(|| choices.find(is_free)).unwrap_or(usual(index));
        taken.push(colour);
        colour
    };
    armies.iter().enumerate().map(choose).collect()
}
