//! A tower shoots while one side holds it. Its shots count as those of the nearest Flag of that side.

use serde::{Deserialize, Serialize};

use crate::{
    battle::{
        AttackId, Battle, Flag, FlagId, FlagSnapshot, Footprint, Ground, StepContext, Target,
        flag_index::FlagIndex,
        mechanics::{combat::AttackLauncher, perception::TargetPicker},
        random::{Rng, RngPurpose},
    },
    defs::{Stat, StateTag, Tower},
};

/// A Flag this many metres from a tower's middle can hold it.
const HELD_WITHIN: f32 = 25.0;
const SECONDS_BETWEEN_LOOKS: f64 = 0.5;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LiveTower {
    pub holder: Option<FlagId>,
    /// The tick on which it can shoot again.
    ready: u64,
}

fn holder_of<'a>(tower: &Tower, flag_index: &'a FlagIndex) -> Option<&'a FlagSnapshot> {
    let distance = |flag: &FlagSnapshot| flag.footprint.distance_to(tower.at);
    let is_there = |flag: &&FlagSnapshot| {
        let is_on_its_level =
            tower.walkway.is_none_or(|height| flag.rise > height - 1.5 && flag.climb.scaling().is_none());
        flag.stands()
            && !flag.is(StateTag::Airborne)
            && !flag.is(StateTag::Hidden)
            && is_on_its_level
            && distance(flag) <= HELD_WITHIN
    };
    let mut there = flag_index.around(tower.at, HELD_WITHIN).filter(is_there);
    let nearest = there.clone().min_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.id.cmp(&b.id)))?;
    there.all(|flag| flag.side == nearest.side).then_some(nearest)
}

/// The tower's shooters, as a Flag with its holder's id.
fn garrison(battle: &Battle, tower: &Tower, holder: &FlagSnapshot) -> FlagSnapshot {
    let mut garrison = FlagSnapshot::of(Flag { unit: tower.unit, ..**holder });
    garrison.footprint = Footprint { soldiers: tower.soldiers, width: tower.soldiers, ..Footprint::point(tower.at) };
    garrison.ground = battle.battlefield().wall_terrains.map_or(Ground::none(), |ids| Ground::all(ids.walkway));
    garrison.rise = tower.height;
    garrison
}

pub(in crate::battle) fn man_towers(mut context: StepContext) {
    let mut towers = std::mem::take(&mut context.walls.towers);
    let (mut launcher, ..) = AttackLauncher::of(context.reborrow());
    launcher.is_reacting = true;
    let AttackLauncher { battle, clock, flag_index, gates, .. } = launcher;
    let period = battle.ticks_in(SECONDS_BETWEEN_LOOKS);
    for ((live, tower), index) in towers.iter_mut().zip(&battle.battlefield().towers).zip(0..) {
        if !(clock.tick + u64::from(index)).is_multiple_of(period) {
            continue;
        }
        let holder = holder_of(tower, flag_index);
        live.holder = holder.map(|holder| holder.id);
        let can_shoot =
            clock.tick >= live.ready && tower.soldiers > 0 && battle.catalog.units[tower.unit].first_shot().is_some();
        let Some(holder) = holder.filter(|_| can_shoot) else { continue };
        let own = &garrison(battle, tower, holder);
        let id = AttackId::of_tower(index);
        let attack = battle.attack(id);
        let picker = TargetPicker { battle, flag_index, gates, own, looks: true };
        if let Some(target) = picker.mark(attack, None, |_| true) {
            let mut rng = Rng::new(battle.seed, index.into(), clock.tick, RngPurpose::Strikes(0));
            launcher.launch(own, id, Target::Flag(target), &mut rng);
            live.ready = clock.tick
                + battle.ticks_in(attack.cooldown / own.stats(battle).making(attack).stat(Stat::AttackSpeed).max(1e-3));
        }
    }
    context.walls.towers = towers;
}
