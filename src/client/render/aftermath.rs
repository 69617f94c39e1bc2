//! When the battle jumps to another moment, puts back the fallen, the litter and the trampled ground.
//!
//! What was seen to happen stays where it was. The rest is worked out from the recording's track.

use bevy::prelude::*;

use super::{
    BattleScene,
    litter::{Litter, place_in},
    trampling::Trampling,
};
use crate::{
    battle::{Battle, BattleView, FlagId, Footprint, MoraleState, SavedFlag},
    crowd::{FallenSoldier, FallenToRestore, Quirks},
    defs::MAX_SOLDIERS,
    record::{RecordedEvent, Replay, Track},
};

/// The tick that the picture was last of.
#[derive(Resource, Default)]
pub(super) struct ShownTick(u64);

pub(super) fn note_tick(view: Res<BattleView>, mut shown: ResMut<ShownTick>) {
    shown.0 = view.tick;
}

pub(super) fn clear_field(mut commands: Commands) {
    commands.insert_resource(Litter::default());
    commands.insert_resource(ShownTick::default());
    commands.insert_resource(FallenToRestore(Vec::new()));
}

struct History<'a> {
    battle: &'a Battle,
    view: &'a BattleView,
    scene: &'a BattleScene,
    track: &'a Track,
}

pub(super) fn restore_field(world: &mut World) {
    let now = world.resource::<BattleView>().tick;
    let seen_until = std::mem::replace(&mut world.resource_mut::<ShownTick>().0, now).min(now);
    let FallenToRestore(mut fallen) = FallenToRestore::take(world);
    let mut litter = std::mem::take(&mut *world.resource_mut::<Litter>());
    let mut trampling = Trampling::default();
    trampling.clear(world.resource());
    litter.forget_after(seen_until);
    fallen.resize(world.resource::<BattleView>().flags.len(), Vec::new());
    fallen.iter_mut().for_each(|fallen| fallen.retain(|soldier| soldier.tick <= seen_until));
    if let Some(replay) = world.get_resource::<Replay>() {
        let track = &replay.recording.track;
        let history = History { battle: world.resource(), view: world.resource(), scene: world.resource(), track };
        for (seen, all) in fallen.iter_mut().zip(history.fallen()) {
            seen.extend(all.into_iter().skip(seen.len()));
        }
        history.litter(seen_until, &mut litter);
        history.trample(&mut trampling);
    }
    world.insert_resource(FallenToRestore(fallen));
    world.insert_resource(litter);
    world.insert_resource(trampling);
}

impl History<'_> {
    fn footprint_of(&self, id: FlagId, saved: &SavedFlag) -> Option<Footprint> {
        let half = self.battle.battlefield().size / 2.0;
        let flag = self.view.get(id)?;
        let standing = Footprint {
            centre: Vec2::from(saved.at).clamp(-half, half),
            facing: Footprint::direction_of(saved.facing),
            soldiers: saved.living().clamp(1, flag.health.full_strength.max(1)),
            ..default()
        };
        Some(standing.drilled(flag.wanted_shape))
    }

    /// As the last frame before that tick has it.
    fn footprint(&self, id: FlagId, tick: u64) -> Option<Footprint> {
        self.footprint_of(id, self.track.frames[self.track.frame_at(tick)].saved.flags.get(id.index())?)
    }

    fn events(&self) -> impl Iterator<Item = &(u64, RecordedEvent)> {
        self.track.events.iter().take_while(|(tick, _)| *tick <= self.view.tick)
    }

    /// By Flag.
    fn fallen(&self) -> Vec<Vec<FallenSoldier>> {
        let mut all = vec![Vec::new(); self.view.flags.len()];
        // A file may claim any number of kills.
        let mut room = MAX_SOLDIERS;
        for &(tick, ref event) in self.events() {
            match *event {
                RecordedEvent::Attack(from, to, .., kills, _) if kills > 0 => {
                    let (Some(attacker), Some(struck)) = (self.footprint(from, tick), self.footprint(to, tick)) else {
                        continue;
                    };
                    let is_melee = from != to && attacker.gap(&struck).metres < 4.0;
                    let fallen: &mut Vec<_> = &mut all[to.index()];
                    for _ in (0..kills.min(struck.soldiers)).take(room as usize) {
                        let quirks = Quirks::new((to.index() as u64) << 32 | fallen.len() as u64);
                        let within = place_in(&struck, quirks);
                        let at =
                            if is_melee { struck.nearest(attacker.nearest(within)).lerp(within, 0.15) } else { within };
                        fallen.push(FallenSoldier { tick, at, heading: struck.facing, quirks });
                        room -= 1;
                    }
                }
                RecordedEvent::Rose(flag, soldiers) if let Some(fallen) = all.get_mut(flag.index()) => {
                    fallen.truncate(fallen.len().saturating_sub(soldiers as usize));
                }
                _ => {}
            }
        }
        all
    }

    fn litter(&self, after: u64, litter: &mut Litter) {
        let Self { battle, view, scene, .. } = *self;
        for &(tick, ref event) in self.events().filter(|(tick, _)| *tick > after) {
            match *event {
                RecordedEvent::Volley(from, to, ref name, _) => {
                    let (Some(shooters), Some(target)) = (self.footprint(from, tick), self.footprint(to, tick)) else {
                        continue;
                    };
                    let missile = battle.attack(battle.attack_called(view.flag(from).unit, name)).missile;
                    if let Some(missile) = missile.filter(|missile| battle.catalog.missiles[*missile].stays) {
                        litter.add_volley(battle, tick, missile, &shooters, &target);
                    }
                }
                RecordedEvent::MoraleState(flag, MoraleState::Routing)
                    if let Some(stood) = self.footprint(flag, tick) =>
                {
                    litter.add_shields(battle, scene, tick, view.flag(flag), &stood);
                }
                RecordedEvent::Destroyed(flag) if let Some(stood) = self.footprint(flag, tick) => {
                    litter.add_banner(battle, tick, view.flag(flag), stood.centre);
                }
                _ => {}
            }
        }
    }

    fn trample(&self, trampling: &mut Trampling) {
        for pair in self.track.frames[..=self.track.frame_at(self.view.tick)].windows(2) {
            let [before, after] = [&pair[0].saved, &pair[1].saved];
            let seconds = self.battle.seconds_at(after.tick - before.tick) as f32;
            for ((was, saved), flag) in before.flags.iter().zip(&after.flags).zip(&self.view.flags) {
                let is_known = !flag.is_alive() || self.view.shows(self.battle, flag);
                if is_known
                    && was.living().min(saved.living()) > 0
                    && let (Some(from), Some(to)) = (self.footprint_of(flag.id, was), self.footprint_of(flag.id, saved))
                {
                    trampling.tread(self.scene, to, from.centre, seconds, saved.foe.is_some());
                }
            }
        }
    }
}
