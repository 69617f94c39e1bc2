//! What the soldiers of one Flag share, read once a tick from the view.

use bevy::prelude::*;

use crate::battle::{Activity, Battle, BattleEvent, BattleView, FlagId, Footprint};

/// A soldier looks for his enemy among this many Flags.
const MOST_FOES: usize = 3;
/// Caps the neighbour grid's cell, which the largest soldier sets for everyone.
const LARGEST_RADIUS: f32 = 1.0;

#[derive(Resource, Default)]
pub(crate) struct Squads(pub(super) Vec<Squad>);

impl Squads {
    /// The living soldiers, in the order of their slots.
    pub fn members(&self, flag: FlagId) -> &[Entity] {
        self.0.get(flag.index()).map_or(&[], |squad| &squad.members)
    }
}

#[derive(Default)]
pub(super) struct Squad {
    pub members: Vec<Entity>,
    /// The files and facing for which `members` is ordered.
    pub files: u32,
    pub facing: Vec2,
    /// How many have ever joined, which seeds their quirks.
    pub enlisted: u32,
    /// Where its slots begin in the flat array.
    pub first_slot: u32,
    pub velocity: Vec2,
    pub top_speed: f32,
    /// Of one soldier's body.
    pub radius: f32,
    pub spacing: f32,
    pub stride: f32,
    /// The Flags it is fighting hand to hand.
    pub foes: [Option<Footprint>; MOST_FOES],
    pub shooting: Option<Shooting>,
    pub since_volley: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Shooting {
    pub at: Vec2,
    pub reload_seconds: f32,
}

pub(super) fn brief_squads(
    battle: Res<Battle>,
    view: Res<BattleView>,
    mut events: MessageReader<BattleEvent>,
    mut squads: ResMut<Squads>,
) {
    squads.0.resize_with(view.flags.len(), Squad::default);
    for (squad, flag) in squads.0.iter_mut().zip(&view.flags) {
        let unit = &battle.catalog.units[flag.unit];
        squad.velocity = flag.velocity;
        // Faster than the Flag, or nobody could catch up or keep the outside of a wheel.
        squad.top_speed = (unit.speed as f32).max(flag.velocity.length()) * 1.6 + 1.0;
        squad.radius = (unit.spacing * 0.375).min(LARGEST_RADIUS);
        squad.spacing = unit.spacing;
        squad.stride = unit.model.stride * unit.model.scale;
        squad.since_volley += battle.rules().tick as f32;
        (squad.foes, squad.shooting) = Default::default();
        match flag.activity {
            Activity::Fighting { foe } => squad.foes[0] = Some(view.flag(foe).footprint),
            Activity::Shooting { target, attack } => {
                let reload_seconds = (unit.attacks[attack].cooldown as f32 * 0.85).min(4.0);
                squad.shooting = Some(Shooting { at: view.flag(target).at(), reload_seconds });
            }
            Activity::Holding | Activity::Marching => {}
        }
    }
    for flag in &view.flags {
        if let Activity::Fighting { foe } = flag.activity
            && view.flag(foe).activity != (Activity::Fighting { foe: flag.id })
            && let Some(free) = squads.0[foe.index()].foes.iter_mut().find(|foe| foe.is_none())
        {
            *free = Some(flag.footprint);
        }
    }
    for event in events.read() {
        let shooter = match *event {
            BattleEvent::Volley { from, .. } => from,
            BattleEvent::Attack { from, attack, .. }
                if battle.catalog.units[view.flag(from).unit].attacks[attack].missile.is_none() =>
            {
                from
            }
            _ => continue,
        };
        squads.0[shooter.index()].since_volley = 0.0;
    }
}
