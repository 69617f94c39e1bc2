//! A button for each action, and a drawer of stances or formations over them.

use bevy::prelude::*;

use super::Dock;
use crate::{
    battle::Battle,
    client::{
        actions::{ControlGroups, FlagAction, SelectedFlags, actions_with_keys},
        settings::{Bindings, Control},
        state::Aiming,
        widgets::{ACCENT, Caption, INK, Look, OnPress, PAPER, Panel, Tooltip, caption, frame, rewrite, row, show},
    },
};

/// The action whose choices are laid out.
#[derive(Resource, Default)]
pub(super) struct Drawer(Option<FlagAction>);

#[derive(Component)]
pub(super) struct OrderGroup {
    is_drawer: bool,
}

#[derive(Component)]
pub(super) struct Shortcut(Option<Control>);

pub(super) fn spawn(battle: Res<Battle>, dock: Single<Entity, With<Dock>>, mut commands: Commands) {
    commands.insert_resource(Drawer::default());
    let stances = battle.catalog.stances.iter().map(|(id, _)| FlagAction::Stance(Some(id)));
    let choices = stances.chain(battle.catalog.formations.iter().map(|(id, _)| FlagAction::Formation(Some(id))));
    let groups_of_buttons: [(bool, Vec<_>); 2] = [
        (true, choices.map(|action| (action, None)).collect()),
        (false, actions_with_keys().map(|(action, key)| (action, Some(key))).collect()),
    ];
    for (is_drawer, actions) in groups_of_buttons {
        let node = Node {
            flex_wrap: FlexWrap::Wrap,
            justify_content: JustifyContent::Center,
            row_gap: px(3),
            padding: px(4).all(),
            border_radius: BorderRadius::all(px(6)),
            display: Display::None,
            ..row(3.0)
        };
        let buttons = Children::spawn(SpawnIter(actions.into_iter().map(button)));
        commands.spawn((OrderGroup { is_drawer }, Panel, node, BackgroundColor(PAPER), ChildOf(*dock), buttons));
    }
}

fn button((action, key): (FlagAction, Option<Control>)) -> impl Bundle {
    let press = OnPress::new(move |world| {
        let mut drawer = world.resource_mut::<Drawer>();
        let has_choices = matches!(action, FlagAction::Stance(None) | FlagAction::Formation(None));
        drawer.0 = (has_choices && drawer.0 != Some(action)).then_some(action);
        if !has_choices {
            world.trigger(action);
        }
    });
    let node = Node { padding: UiRect::axes(px(7), px(4)), ..row(if key.is_some() { 5.0 } else { 0.0 }) };
    let words = children![(Caption, caption("", 14.0, INK)), caption("", 12.0, ACCENT)];
    (action, Shortcut(key), Tooltip::default(), frame(node, Look::Plain, press), words)
}

pub(super) fn fill(
    selected: SelectedFlags,
    (aiming, groups, bindings): (Res<Aiming>, Res<ControlGroups>, Bindings),
    mut groups_of_buttons: Query<(&OrderGroup, &mut Node), Without<FlagAction>>,
    mut buttons: Query<(&FlagAction, &Shortcut, &mut Node, &mut Look, &mut Tooltip, &Children)>,
    mut texts: Query<&mut Text>,
    drawer: Option<ResMut<Drawer>>,
) {
    let (own_flags, Some(mut drawer)) = (selected.own_flags(), drawer) else { return };
    if own_flags.flags.is_empty() {
        drawer.0 = None;
    }
    // Whole divisions have a bar of their own.
    let is_shown = !own_flags.flags.is_empty() && own_flags.divisions().is_empty();
    for (group, mut node) in &mut groups_of_buttons {
        show(&mut node, is_shown && (!group.is_drawer || drawer.0.is_some()));
    }
    for (&action, key, mut node, mut look, mut tip, children) in &mut buttons {
        let is_out = match action {
            FlagAction::Stance(Some(_)) => drawer.0 == Some(FlagAction::Stance(None)),
            FlagAction::Formation(Some(_)) => drawer.0 == Some(FlagAction::Formation(None)),
            _ => true,
        };
        let availability = if is_shown && is_out { own_flags.availability(action, *aiming, &groups) } else { None };
        show(&mut node, availability.is_some());
        if let (Some(availability), Ok([mut words, mut shortcut])) =
            (availability, texts.get_many_mut([children[0], children[1]]))
        {
            rewrite(&mut words, &availability.caption);
            rewrite(&mut shortcut, &key.0.map(|key| bindings.key_name(key)).unwrap_or_default());
            look.set_if_neq(
                Look::chosen_if(availability.is_on || drawer.0 == Some(action)).only_if(availability.is_possible),
            );
            tip.set_if_neq(Tooltip::new(availability.caption, availability.help));
        }
    }
}
