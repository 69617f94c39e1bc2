//! Which control has the keyboard. Tab and the arrows move it, and a ring shows it.

use bevy::{
    ecs::system::SystemParam,
    input_focus::{
        FocusCause, InputFocus, InputFocusVisible,
        directional_navigation::DirectionalNavigationPlugin,
        tab_navigation::{NavAction, TabGroup, TabIndex, TabNavigation, TabNavigationPlugin},
    },
    math::CompassOctant,
    prelude::*,
    text::EditableText,
    ui::auto_directional_navigation::AutoDirectionalNavigator,
};

use super::{buttons::Look, theme::INK};
use crate::client::state::Screen;

/// Moves the focus to the nearest control in this direction. If none has it, it goes to the screen's primary button.
#[derive(Event)]
pub(in crate::client) struct MoveFocus(pub CompassOctant);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((TabNavigationPlugin, DirectionalNavigationPlugin));
    app.add_observer(move_focus);
    app.add_systems(PostUpdate, (drop_focus.run_if(in_state(Screen::Battle)), show_focus).chain());
}

fn move_focus(
    step: On<MoveFocus>,
    controls: Query<Has<EditableText>, With<TabIndex>>,
    screens: Query<Entity, With<TabGroup>>,
    (children, looks): (Query<&Children>, Query<&Look>),
    tabs: TabNavigation,
    mut arrows: AutoDirectionalNavigator,
    mut is_visible: ResMut<InputFocusVisible>,
) {
    is_visible.0 = true;
    match arrows.input_focus().and_then(|focused| controls.get(focused).ok()) {
        // Left and right move a text box's cursor.
        Some(true) if matches!(step.0, CompassOctant::East | CompassOctant::West) => {}
        Some(_) => _ = arrows.navigate(step.0),
        None => {
            let mut all = screens.iter().flat_map(|screen| children.iter_descendants_depth_first(screen));
            let primary = all.find(|control| looks.get(*control) == Ok(&Look::Primary));
            if let Some(control) = primary.or_else(|| tabs.navigate(&InputFocus::default(), NavAction::First).ok()) {
                arrows.manual_directional_navigation.focus.set(control, FocusCause::Navigated);
            }
        }
    }
}

#[derive(SystemParam)]
pub(in crate::client) struct TextEntry<'w, 's> {
    focus: Res<'w, InputFocus>,
    text_boxes: Query<'w, 's, (), With<EditableText>>,
}

impl TextEntry<'_, '_> {
    /// A text box has the keyboard.
    pub fn is_on(&self) -> bool {
        self.focus.get().is_some_and(|focused| self.text_boxes.contains(focused))
    }
}

/// In a battle, every key is the battle's, but for those that are typed into the chat.
fn drop_focus(mut focus: ResMut<InputFocus>, text_boxes: Query<(), With<EditableText>>) {
    if focus.get().is_some_and(|focused| !text_boxes.contains(focused)) {
        focus.clear();
    }
}

fn show_focus(
    focus: Res<InputFocus>,
    is_visible: Res<InputFocusVisible>,
    controls: Query<(Entity, Has<Outline>, Has<EditableText>), With<TabIndex>>,
    mut commands: Commands,
) {
    for (control, has_ring, is_text_box) in &controls {
        match (has_ring, focus.get() == Some(control) && (is_visible.0 || is_text_box)) {
            (false, true) => _ = commands.entity(control).insert(Outline::new(px(2), px(-1), INK)),
            (true, false) => _ = commands.entity(control).remove::<Outline>(),
            _ => {}
        }
    }
}
