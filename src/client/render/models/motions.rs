//! Which of a file's clips shows each thing that a soldier does.

use super::skeleton::GltfClip;
use crate::{
    crowd::AnimatorState,
    defs::{MOTIONS, Model},
    files::Diagnostic,
};

/// Counts through [`MOTIONS`], which begins in the order of [`AnimatorState`].
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Motion(pub usize);

impl Motion {
    pub const IDLE: Self = Self::of(AnimatorState::Idle);
    pub const DIE: Self = Self::of(AnimatorState::Die);
    pub const GAITS: [Self; 2] = [Self::of(AnimatorState::Move), Self::of(AnimatorState::Run)];
    /// A rider's seat, which is no state of its own.
    pub const RIDE: Self = Self(STATES);

    pub const fn of(state: AnimatorState) -> Self {
        Self(state as usize)
    }

    /// Words by which a clip for it is known, and the motion that stands in when there is none.
    fn hints(self) -> (&'static [&'static str], Self) {
        use AnimatorState::{Attack, Hit, Move};
        match MOTIONS[self.0] {
            "idle" => (&["idle", "stand"], Self::IDLE),
            "walk" => (&["walk", "move", "trot"], Self::IDLE),
            "run" => (&["run", "sprint", "gallop"], Self::of(Move)),
            "attack" => (&["attack", "melee", "punch"], Self::IDLE),
            "shoot" => (&["shoot", "throw"], Self::of(Attack)),
            "cast" => (&["cast", "spellcast"], Self::of(Attack)),
            "die" => (&["die", "death"], Self::DIE),
            "hit" => (&["hit", "hurt"], Self::IDLE),
            "rear" => (&["rear"], Self::of(Hit)),
            "fly" => (&["fly", "flap", "hover"], Self::of(Move)),
            "cheer" => (&["cheer", "victory"], Self::IDLE),
            _ => (&[], Self::IDLE),
        }
    }
}

pub(super) const STATES: usize = MOTIONS.len() - 1;

/// For each motion, the index of the clip that was named or guessed for it.
pub(super) struct ClipAssignment([Option<usize>; MOTIONS.len()]);

impl ClipAssignment {
    pub fn new(model: &Model, clips: &[GltfClip], faults: &mut Vec<Diagnostic>) -> Self {
        let mut chosen: [_; MOTIONS.len()] = std::array::from_fn(|motion| match &model.clips[motion] {
            None => guess(Motion(motion), clips),
            Some(name) => clips.iter().position(|clip| name.is(&clip.name)).or_else(|| {
                faults.push(name.not_in(&model.file, "clip", clips.iter().map(|clip| &*clip.name)));
                None
            }),
        });
        // Otherwise a model whose clips have no names would stand in its bind pose.
        let is_spare = |index: &usize| has_default_name(&clips[*index]) && !chosen.contains(&Some(*index));
        chosen[Motion::IDLE.0] = chosen[Motion::IDLE.0].or_else(|| (0..clips.len()).find(is_spare));
        Self(chosen)
    }

    pub fn own(&self, motion: Motion) -> Option<usize> {
        self.0[motion.0]
    }

    /// Its own clip, or that of what stands in for it.
    pub fn clip(&self, motion: Motion) -> Option<usize> {
        let understudy = motion.hints().1;
        self.own(motion).or_else(|| if understudy == motion { None } else { self.clip(understudy) })
    }
}

/// Whether its name is one that exporters make up, such as `Take 001` or `ArmatureAction`.
pub(super) fn has_default_name(clip: &GltfClip) -> bool {
    let name = clip.name.to_lowercase();
    let stem = name.trim_end_matches(|letter: char| !letter.is_alphabetic());
    let endings = ["anim", "animation", "action", "take", "mixamo.com", "layer", "clip", "scene"];
    clip.moves_a_node() && (stem.is_empty() || endings.iter().any(|ending| stem.ends_with(ending)))
}

/// A clip of the motion's very name, or else the first that starts with one of its words, or else has one.
fn guess(motion: Motion, clips: &[GltfClip]) -> Option<usize> {
    let fit = |clip: &GltfClip| {
        // Exporters put the armature's name first.
        let name = clip.name.rsplit('|').next()?.trim().to_lowercase();
        let is_hint = |word: &str| motion.hints().0.iter().any(|hint| word.starts_with(hint));
        let is_exact = name == MOTIONS[motion.0] || motion.hints().0.contains(&&*name);
        let word = name.split(|letter: char| !letter.is_alphabetic()).position(is_hint);
        if is_exact { Some(0) } else { word.map(|word| 1 + word.min(1)) }
    };
    clips.iter().enumerate().filter_map(|(index, clip)| Some((fit(clip)?, index))).min().map(|(_, index)| index)
}
