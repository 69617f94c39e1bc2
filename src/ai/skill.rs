//! What each difficulty knows how to do.

use crate::defs::Difficulty;

#[derive(Clone, Copy)]
pub(super) struct AiSkill {
    pub seconds_between_thoughts: f64,
    /// It draws its Flags up, keeps them together and plays the objective.
    pub keeps_ranks: bool,
    /// It matches counters, braces, skirmishes, defends a crossing and flanks with horse.
    pub knows_tactics: bool,
    /// It chooses its ground, stances and formations, keeps a reserve, and flanks with foot too.
    pub is_expert: bool,
    /// Its reserve division goes in when one in the line has this share of its strength left, or after so many seconds.
    pub commits_below: f64,
    pub commits_after: f64,
}

impl AiSkill {
    pub fn of(difficulty: Difficulty) -> Self {
        let (commits_below, commits_after) = match difficulty {
            Difficulty::Rush | Difficulty::Easy => (0.2, 300.0),
            Difficulty::Normal => (0.5, 200.0),
            Difficulty::Hard => (0.75, 90.0),
        };
        Self {
            commits_below,
            commits_after,
            seconds_between_thoughts: match difficulty {
                Difficulty::Easy => 6.0,
                Difficulty::Normal => 2.0,
                Difficulty::Rush | Difficulty::Hard => 1.0,
            },
            keeps_ranks: difficulty != Difficulty::Rush,
            knows_tactics: matches!(difficulty, Difficulty::Normal | Difficulty::Hard),
            is_expert: difficulty == Difficulty::Hard,
        }
    }
}
