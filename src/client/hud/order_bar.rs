//! A button for each action, and a drawer of stances or formations over them. A button keeps its place and its size.

use bevy::prelude::*;

use super::{HudSlots, layout::tray};
use crate::{
    battle::Battle,
    client::{
        actions::{Availability, ControlGroups, FlagAction, SelectedFlags, actions_with_keys},
        settings::{Bindings, Control},
        state::Aiming,
        widgets::{ACCENT, Caption, INK, Look, OnPress, Tooltip, caption, column, frame, rewrite, row, show},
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

pub(super) fn spawn(battle: Res<Battle>, slots: Res<HudSlots>, mut commands: Commands) {
    commands.insert_resource(Drawer::default());
    let stances = battle.catalog.stances.iter().map(|(id, _)| FlagAction::Stance(Some(id)));
    let choices = stances.chain(battle.catalog.formations.iter().map(|(id, _)| FlagAction::Formation(Some(id))));
    let groups_of_buttons: [(bool, Vec<_>); 2] = [
        (true, choices.map(|action| (action, None)).collect()),
        (false, actions_with_keys().map(|(action, key)| (action, Some(key))).collect()),
    ];
    for (is_drawer, actions) in groups_of_buttons {
        let node = Node {
            flex_wrap: if is_drawer { FlexWrap::Wrap } else { FlexWrap::NoWrap },
            max_width: percent(100),
            justify_content: JustifyContent::Center,
            row_gap: px(2),
            padding: px(3).all(),
            display: Display::None,
            ..row(2.0)
        };
        let buttons = Children::spawn(SpawnIter(actions.into_iter().map(button)));
        commands.spawn((OrderGroup { is_drawer }, tray(node), ChildOf(slots.dock), buttons));
    }
}

/// Room for the longest caption that it is likely to have.
fn width_of(action: FlagAction, key: Control) -> f32 {
    match action {
        FlagAction::Stance(_) | FlagAction::Formation(_) => 82.0,
        FlagAction::Ability(_) => 92.0,
        _ => (key.name().len() as f32 * 5.6 + 12.0).max(44.0),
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
    let node = Node { align_items: AlignItems::Center, overflow: Overflow::clip(), ..column(0.0) };
    let node = match key {
        Some(key) => Node { width: px(width_of(action, key)), min_width: px(0), height: px(32), ..node },
        None => Node { padding: UiRect::axes(px(8), px(3)), ..node },
    };
    let key_line = Node { display: if key.is_some() { Display::Flex } else { Display::None }, ..default() };
    let words = children![(Caption, caption("", 12.0, INK)), (caption("", 11.0, ACCENT), key_line)];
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
        show(&mut node, is_out && action.is_offered(selected.battle.rules()));
        if !is_shown || !is_out {
            continue;
        }
        let availability = own_flags.availability(action, *aiming, &groups).unwrap_or_else(|| Availability {
            caption: if let FlagAction::Ability(_) = action { "Ability" } else { key.0.map_or("", Control::name) }
                .into(),
            help: "None of the selected Flags can do this.".into(),
            is_possible: false,
            is_on: false,
        });
        if let Ok([mut words, mut shortcut]) = texts.get_many_mut([children[0], children[1]]) {
            let key = key.0.map(|key| bindings.key_name(key)).unwrap_or_default();
            // Such as "Stance: Guard", which takes both lines.
            match availability.caption.split_once(": ") {
                Some((kind, choice)) => {
                    rewrite(&mut words, choice);
                    rewrite(&mut shortcut, &format!("{kind}  {key}"));
                }
                None => {
                    rewrite(&mut words, &availability.caption);
                    rewrite(&mut shortcut, &key);
                }
            }
        }
        look.set_if_neq(
            Look::chosen_if(availability.is_on || drawer.0 == Some(action)).only_if(availability.is_possible),
        );
        tip.set_if_neq(Tooltip::new(availability.caption, availability.help));
    }
}
