//! All about the one Flag that is selected.

use bevy::prelude::*;

use super::{HudSlots, side_tray};
use crate::client::{
    actions::SelectedFlags,
    describe::describe_flag,
    state::InspectorWindow,
    widgets::{INK, column, legible, rewrite, show, text},
};

#[derive(Component)]
pub(super) struct Details;

pub(super) fn spawn(slots: Res<HudSlots>, mut commands: Commands) {
    commands.spawn((
        Details,
        Name::new("Details"),
        side_tray(Node { display: Display::None, ..column(2.0) }),
        ChildOf(slots.details),
        children![text("", 15.0, INK), text("", 12.0, INK)],
    ));
}

pub(super) fn fill(
    selected: SelectedFlags,
    inspector: Res<InspectorWindow>,
    details: Single<(&mut Node, &Children), With<Details>>,
    mut texts: Query<(&mut Text, &mut TextColor)>,
) {
    let (mut node, children) = details.into_inner();
    show(&mut node, selected.selection.0.len() == 1 && !inspector.open);
    if let ([id], Ok([(mut title, mut colour), (mut body, _)])) =
        (&selected.selection.0[..], texts.get_many_mut([children[0], children[1]]))
    {
        let flag = selected.view.flag(*id);
        let tip = describe_flag(&selected.battle, &selected.view, flag);
        rewrite(&mut title, &tip.title);
        rewrite(&mut body, &tip.body);
        colour.set_if_neq(TextColor(legible(selected.battle.colour_of(flag.army))));
    }
}
