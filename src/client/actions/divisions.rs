//! Orders for the divisions that are selected whole.

use bevy::prelude::*;

use super::{OwnFlags, SelectedFlags};
use crate::{
    battle::{Command, CommandQueue, DivisionId, DivisionOrder, FlagView, Footprint, Frontline, Issuer},
    client::{
        audio::Sound,
        state::{Aiming, LessonProgress},
    },
    defs::Feat,
};

/// A division counts as selected with this share of its Flags, so that one that rallies does not undo that.
const WHOLE: f32 = 0.8;
/// Metres that a division falls back when it is told to withdraw with no place given.
const WITHDRAWAL: f32 = 100.0;

#[derive(Event, Component, Clone, Copy, PartialEq)]
pub(in crate::client) enum DivisionAction {
    Advance,
    Hold,
    Attack,
    Flank,
    Withdraw,
    Delegate,
}

pub(in crate::client) struct OwnDivision<'a> {
    pub id: DivisionId,
    pub flags: Vec<&'a FlagView>,
    pub front: Frontline,
}

impl<'a> OwnFlags<'a> {
    pub fn divisions(&self) -> Vec<OwnDivision<'a>> {
        let mut selected = vec![0; self.view.divisions.len()];
        self.flags.iter().filter_map(|flag| flag.division).for_each(|id| selected[id.index()] += 1);
        let whole = |id: DivisionId| {
            let flags: Vec<_> =
                self.view.living_flags().filter(|flag| flag.division == Some(id) && flag.stands()).collect();
            let front = Frontline::of(&flags, Frontline::facing_of(&flags), self.view.divisions[id.index()].width);
            (selected[id.index()] as f32 >= WHOLE * flags.len() as f32).then_some(OwnDivision { id, flags, front })
        };
        self.battle.divisions().filter(|id| selected[id.index()] > 0).filter_map(whole).collect()
    }
}

/// Each division's front, once they have moved as one body to a place, or to a line from it.
pub(in crate::client) fn fronts_at(divisions: &[OwnDivision], from: Vec2, to: Option<Vec2>) -> Vec<Frontline> {
    let facing = divisions.iter().map(|division| division.front.facing).sum::<Vec2>().normalize_or(Vec2::X);
    let local = |point: Vec2| Vec2::new(point.dot(facing), point.dot(facing.perp()));
    let ends = divisions
        .iter()
        .flat_map(|OwnDivision { front, .. }| [-0.5, 0.5].map(|side| local(front.at) + Vec2::Y * side * front.width));
    let bounds = ends.fold(Rect::EMPTY, |bounds, end| bounds.union_point(end));
    let middle = Vec2::new(bounds.max.x, bounds.center().y);
    let way = from - facing.rotate(middle);
    let (at, onward, stretch) = match to {
        Some(to) => {
            (from.midpoint(to), (from - to).perp().normalize_or(facing), from.distance(to) / bounds.height().max(1.0))
        }
        // A short shift, or a step back, is no reason to wheel the whole line.
        None if way.length() > bounds.height() && way.dot(facing) > 0.0 => (from, way.normalize(), 1.0),
        None => (from, facing, 1.0),
    };
    let place = |OwnDivision { front, .. }: &OwnDivision| {
        let offset = (local(front.at) - middle) * Vec2::new(1.0, stretch);
        Frontline { at: at + onward.rotate(offset), facing: onward, width: front.width * stretch }
    };
    divisions.iter().map(place).collect()
}

impl Frontline {
    pub(in crate::client) fn hold(self) -> DivisionOrder {
        DivisionOrder::Hold { at: self.at, facing: Footprint::degrees_of(self.facing), width: self.width }
    }
}

pub(super) fn carry_out(
    action: On<DivisionAction>,
    selected: SelectedFlags,
    mut aiming: ResMut<Aiming>,
    mut queue: ResMut<CommandQueue>,
    mut progress: ResMut<LessonProgress>,
    mut commands: Commands,
) {
    *aiming = match *action {
        DivisionAction::Attack if *aiming != Aiming::AttackMove => Aiming::AttackMove,
        DivisionAction::Flank if *aiming != Aiming::Flank => Aiming::Flank,
        _ => Aiming::Nothing,
    };
    for OwnDivision { id: division, front, .. } in selected.own_flags().divisions() {
        let tell = |order| Command::Division { division, order: Some(order) };
        let command = match *action {
            DivisionAction::Advance => tell(DivisionOrder::Advance),
            DivisionAction::Hold => tell(front.hold()),
            DivisionAction::Withdraw => tell(DivisionOrder::Withdraw { to: front.at - front.facing * WITHDRAWAL }),
            DivisionAction::Delegate if selected.view.divisions[division.index()].is_delegated => tell(front.hold()),
            DivisionAction::Delegate => Command::Delegate { division },
            DivisionAction::Attack | DivisionAction::Flank => continue,
        };
        queue.send_as(Issuer::Player, command);
        progress.note(Feat::OrderDivision);
    }
    commands.trigger(Sound::Click);
}
