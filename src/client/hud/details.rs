//! All about the one Flag that is selected.

use bevy::prelude::*;

use super::Dock;
use crate::client::{
    actions::SelectedFlags,
    describe::describe_flag,
    widgets::{INK, legible, panel, rewrite, show, text},
};

#[derive(Component)]
pub(super) struct Details;

pub(super) fn spawn(dock: Single<Entity, With<Dock>>, mut commands: Commands) {
    let node =
        Node { width: px(310), row_gap: px(2), align_self: AlignSelf::Start, display: Display::None, ..default() };
    commands.spawn((
        Details,
        Name::new("Details"),
        panel(node),
        ChildOf(*dock),
        children![text("", 16.0, INK), text("", 13.0, INK)],
    ));
}

pub(super) fn fill(
    selected: SelectedFlags,
    details: Single<(&mut Node, &Children), With<Details>>,
    mut texts: Query<(&mut Text, &mut TextColor)>,
) {
    let (mut node, children) = details.into_inner();
    show(&mut node, selected.selection.0.len() == 1);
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
