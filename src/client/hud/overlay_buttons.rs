//! The buttons and keys that lay an overlay on the ground, and what its colours mean.

use bevy::prelude::*;

use super::{
    BuildHud, HudSlots,
    layout::{MARGIN, tray},
};
use crate::client::{
    settings::{Bindings, Control},
    state::{ArmyOverlay, ShownOverlay},
    widgets::{Caption, FAINT, INK, Look, OnPress, Tooltip, bound, bound_text, caption, column, frame, row},
};

const OVERLAYS: [(ArmyOverlay, Control, &str, &str); 4] = [
    (
        ArmyOverlay::Ranges,
        Control::ShowRanges,
        "Ranges",
        "Your side's shots reach the gold, and the enemy's the purple.",
    ),
    (ArmyOverlay::Sight, Control::ShowSight, "Sight", "Your side cannot see the dark ground."),
    (
        ArmyOverlay::Going,
        Control::ShowGoing,
        "Going",
        "For the selected Flag, pale is quick, orange slow and black barred.",
    ),
    (ArmyOverlay::Morale, Control::ShowMorale, "Morale", "Pale is steady, orange shaken and black broken."),
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BuildHud, spawn).add_observer(toggle);
}

fn toggle(control: On<Control>, mut shown: ResMut<ShownOverlay>) {
    if let Some(&(overlay, ..)) = OVERLAYS.iter().find(|(_, key, ..)| *key == *control) {
        shown.0 = (shown.0 != Some(overlay)).then_some(overlay);
    }
}

fn spawn(slots: Res<HudSlots>, bindings: Bindings, mut commands: Commands) {
    let shown = |world: &World| world.resource::<ShownOverlay>().0;
    let node = Node { padding: px(3).all(), margin: px(MARGIN).bottom(), ..column(0.0) };
    commands.spawn((tray(node), ChildOf(slots.overlays))).with_children(|panel| {
        panel.spawn(row(2.0)).with_children(|buttons| {
            for (overlay, control, name, legend) in OVERLAYS {
                let node =
                    Node { flex_grow: 1.0, justify_content: JustifyContent::Center, padding: px(1).all(), ..default() };
                buttons.spawn((
                    frame(node, Look::Plain, OnPress::new(move |world| world.trigger(control))),
                    bound(move |world| Look::chosen_if(shown(world) == Some(overlay))),
                    Tooltip::new(format!("{name}  ·  {}", bindings.key_name(control)), legend),
                    children![(Caption, caption(name, 12.0, INK))],
                ));
            }
        });
        let legend = move |world: &World| {
            OVERLAYS.iter().find(|(overlay, ..)| shown(world) == Some(*overlay)).map(|(.., legend)| *legend)
        };
        let room = bound(move |world| Node {
            display: if legend(world).is_some() { Display::Flex } else { Display::None },
            padding: px(3).all(),
            ..default()
        });
        panel.spawn((
            Node::default(),
            room,
            children![bound_text(12.0, move |world| (legend(world).unwrap_or_default().into(), FAINT))],
        ));
    });
}
