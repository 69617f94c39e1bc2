//! A line of text that the player can edit.

use std::sync::Arc;

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    input_focus::{FocusedInput, InputFocus, tab_navigation::TabIndex},
    prelude::*,
    text::{EditableText, TextCursorStyle, TextEdit},
    ui::auto_directional_navigation::AutoDirectionalNavigation,
    ui_widgets::SelectAllOnFocus,
};

use super::{
    bindings::{Getter, on_change},
    theme::{ACCENT, BRONZE, INK, RAISED, TROUGH},
};

#[derive(Component)]
#[require(TabIndex, AutoDirectionalNavigation, Pickable, SelectAllOnFocus)]
struct TextBox {
    on_edit: Arc<dyn Fn(&mut World, &str) + Send + Sync>,
    /// What it held when it was last looked at.
    seen: String,
    is_submitted: bool,
}

/// Beside a text box: what Enter does with its text, after it has taken the focus away.
#[derive(Component)]
pub(in crate::client) struct OnEnterKey(pub fn(&mut World, &str));

pub(super) fn plugin(app: &mut App) {
    app.add_observer(submit_on_enter);
    app.add_systems(First, run_handlers);
}

/// It shows `value`, except while it is being typed in. `on_edit` is given its text whenever the player changes it.
pub(in crate::client) fn text_box(
    (name, width, most_letters): (&'static str, Val, usize),
    value: impl Getter<String>,
    on_edit: impl Fn(&mut World, &str) + Send + Sync + 'static,
) -> impl Bundle {
    let node = Node {
        width,
        padding: UiRect::axes(px(8), px(2)),
        border: px(1).all(),
        border_radius: BorderRadius::all(px(4)),
        overflow: Overflow::clip(),
        ..default()
    };
    let cursor =
        TextCursorStyle { color: ACCENT, selection_color: BRONZE, unfocused_selection_color: Color::NONE, ..default() };
    (
        Name::new(name),
        TextBox { on_edit: Arc::new(on_edit), seen: String::new(), is_submitted: false },
        EditableText { max_characters: Some(most_letters), ..default() },
        (TextFont { font_size: FontSize::Px(15.0), ..default() }, TextColor(INK), TextLayout::no_wrap(), cursor),
        (node, BackgroundColor(TROUGH.darker(0.02)), BorderColor::all(RAISED)),
        on_change(move |world| (value(world), world.resource::<InputFocus>().get()), show_value),
    )
}

fn show_value(world: &mut World, entity: Entity, (value, focused): &(String, Option<Entity>)) {
    let mut text_box = world.entity_mut(entity);
    let is_new = text_box.get_ref::<TextBox>().is_some_and(|text_box| text_box.is_added());
    if *focused == Some(entity) && !is_new {
        return;
    }
    if let Ok((mut text_box, mut text)) = text_box.get_components_mut::<(&mut TextBox, &mut EditableText)>() {
        value.clone_into(&mut text_box.seen);
        text.editor.set_text(value);
        text.queue_edit(TextEdit::TextEnd(false));
    }
}

fn submit_on_enter(key: On<FocusedInput<KeyboardInput>>, mut boxes: Query<&mut TextBox>) {
    let is_enter = key.input.logical_key == Key::Enter && key.input.state.is_pressed() && !key.input.repeat;
    if is_enter && let Ok(mut text_box) = boxes.get_mut(key.focused_entity) {
        text_box.is_submitted = true;
    }
}

/// Bevy applies a frame's keys at its end, so this runs in the next, and Enter gets all that was typed before it.
fn run_handlers(
    mut boxes: Query<(&mut TextBox, &EditableText, Option<&OnEnterKey>)>,
    mut focus: ResMut<InputFocus>,
    mut commands: Commands,
) {
    for (mut text_box, text, on_enter) in &mut boxes {
        let typed = text.value().to_string();
        if typed != text_box.seen {
            text_box.seen.clone_from(&typed);
            let on_edit = text_box.on_edit.clone();
            commands.queue(move |world: &mut World| on_edit(world, &typed));
        }
        if std::mem::take(&mut text_box.is_submitted) {
            focus.clear();
            if let Some(&OnEnterKey(on_enter)) = on_enter {
                let typed = text_box.seen.clone();
                commands.queue(move |world: &mut World| on_enter(world, &typed));
            }
        }
    }
}
