//! The land that a march crosses. It follows from the seed and the campaign's file, and is not stored.

use bevy::math::Vec2;

use super::place_names::PlaceNames;
use crate::{
    battle::Rng,
    defs::{BattleKind, Campaign, Occasion, Stronghold},
    setup::Landscape,
};

/// How far down the map the first lane lies, and the last.
const LANES: (f32, f32) = (0.25, 0.85);
/// From a field to the town, shrine or fort beside it.
const ASIDE: Vec2 = Vec2::new(0.2, -0.145);

/// A place's x is its stage, counted from 1. Its y runs from 0 to 1.
pub(crate) struct MarchMap {
    /// By stage, and then by lane. The last stage has one.
    pub stages: Vec<Vec<MapSite>>,
}

/// A field on which a battle can be fought.
pub(crate) struct MapSite {
    pub stage: usize,
    pub lane: usize,
    pub at: Vec2,
    pub name: String,
    /// It makes the field and the enemy.
    pub seed: u64,
    pub kind: BattleKind,
    pub stronghold: Option<Stronghold>,
    pub landscape: Landscape,
    /// Its place among the campaign's `ways`. The last field has none.
    pub way: Option<usize>,
    /// The lanes of the next stage that its roads lead to.
    pub onward: Vec<usize>,
    pub stop: Option<MapStop>,
}

/// A town, a shrine or a fort, a day's march from a field.
pub(crate) struct MapStop {
    pub kind: Occasion,
    pub name: String,
    pub at: Vec2,
}

impl MarchMap {
    pub const START: Vec2 = Vec2::new(0.0, LANES.0.midpoint(LANES.1));

    pub fn new(campaign: &Campaign, seed: u64) -> Self {
        let mut names = PlaceNames::new(Rng::of_seed(seed, 3 << 32));
        Self { stages: (0..campaign.stages.len()).map(|stage| sites_of(campaign, seed, stage, &mut names)).collect() }
    }

    pub fn sites(&self) -> impl Iterator<Item = &MapSite> + Clone {
        self.stages.iter().flatten()
    }
}

impl MapSite {
    pub fn kind_name(&self) -> &'static str {
        if self.stronghold.is_some() { "Siege" } else { self.kind.name() }
    }
}

fn shuffled<T>(mut list: Vec<T>, dice: &mut Rng) -> Vec<T> {
    for index in 1..list.len() {
        list.swap(index, dice.die(index as u32 + 1) as usize - 1);
    }
    list
}

fn sites_of(campaign: &Campaign, seed: u64, stage: usize, names: &mut PlaceNames) -> Vec<MapSite> {
    let mut dice = Rng::of_seed(seed, (1 << 32) + stage as u64);
    let lanes_of = |stage: usize| match campaign.stages.len() - stage {
        0 => 0,
        1 => 1,
        _ => campaign.ways.len(),
    };
    let lanes = lanes_of(stage);
    let stronghold = campaign.stages[stage].stronghold;
    let is_met = |from: usize, until: usize| stronghold.is_none() && (from..=until).contains(&(stage + 1));
    let kinds = campaign.battles.iter().filter(|battle| is_met(battle.from, battle.until)).map(|battle| battle.kind);
    let kinds = shuffled(kinds.collect(), &mut dice);
    let ways = shuffled((0..lanes).collect(), &mut dice);
    let site = |lane: usize| {
        let kind = kinds.get(lane).copied().unwrap_or_default();
        let open = [Landscape::Farmland, Landscape::Hills, Landscape::Forest, Landscape::Marsh, Landscape::Hills];
        let landscape = match kind {
            _ if stronghold.is_some() => Landscape::Farmland,
            BattleKind::Ambush => Landscape::Defile,
            BattleKind::Crossing => Landscape::River,
            BattleKind::Relief => Landscape::Farmland,
            _ => open[dice.die(open.len() as u32) as usize - 1],
        };
        let down = if lanes == 1 { 0.5 } else { lane as f32 / (lanes - 1) as f32 };
        let jitter = Vec2::new(dice.share() as f32 - 0.5, dice.share() as f32 - 0.5) * Vec2::new(0.24, 0.04);
        let at = Vec2::new(stage as f32 + 1.0, LANES.0 + (LANES.1 - LANES.0) * down) + jitter;
        let next = lanes_of(stage + 1);
        let mut onward: Vec<_> = (0..next).filter(|other| next == 1 || other.abs_diff(lane) <= 1).collect();
        if onward.len() > 2 {
            onward.remove(dice.die(3) as usize - 1);
        }
        let stop = [Occasion::Town, Occasion::Town, Occasion::Shrine, Occasion::Fort][dice.die(4) as usize - 1];
        let has_stop = dice.share() < campaign.stops && next > 0;
        MapSite {
            stage,
            lane,
            at,
            name: if stronghold.is_some() { names.of_stronghold() } else { names.of_field(landscape) },
            // Short enough to be typed.
            seed: dice.bits() % 1_000_000_000,
            kind,
            stronghold,
            landscape,
            way: (next > 0).then_some(ways[lane]),
            onward,
            stop: has_stop.then(|| MapStop { kind: stop, name: names.of_stop(stop), at: at + ASIDE }),
        }
    };
    (0..lanes).map(site).collect()
}
