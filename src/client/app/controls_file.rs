//! Lists what is on the screen in a file, so that a test can find a control by its name.

use std::path::PathBuf;

use bevy::{diagnostic::FrameCount, input_focus::InputFocus, prelude::*, text::EditableText, ui::UiStack};
use bevy_inspector_egui::bevy_egui::{EguiContext, EguiOutput, PrimaryEguiContext};
use serde::Serialize;

use crate::{
    client::state::{InspectorWindow, Screen},
    files::{warn, write_atomically},
};

#[derive(Serialize, PartialEq)]
struct ListedControl {
    name: String,
    /// What a text box or a number holds.
    value: Option<String>,
    /// In the window's pixels.
    bounds: Rect,
    has_focus: bool,
}

#[derive(Resource)]
struct ControlsFile {
    path: PathBuf,
    listed: Vec<ListedControl>,
}

pub(super) fn write_to(app: &mut App, path: PathBuf) {
    app.insert_resource(ControlsFile { path, listed: Vec::new() });
    app.add_systems(Last, (list_nodes.pipe(list_inspector).pipe(write_if_changed), write_frame_count).chain());
}

/// Each node that has a name or words. A button's words have the focus when it does.
fn list_nodes(
    stack: Res<UiStack>,
    focus: Res<InputFocus>,
    nodes: Query<(Entity, AnyOf<(&Name, &Text)>, Option<&EditableText>, Option<&ChildOf>)>,
    places: Query<(&ComputedNode, &UiGlobalTransform, &InheritedVisibility)>,
) -> Vec<ListedControl> {
    let listed = nodes.iter_many(&stack.uinodes).filter_map(|(entity, (name, text), typed, parent)| {
        let (node, place, visibility) = places.get(entity).ok()?;
        let name = name.map(Name::as_str).or(text.map(|text| text.as_str()))?;
        (visibility.get() && !node.is_empty()).then(|| ListedControl {
            name: name.into(),
            value: typed.map(|typed| typed.value().to_string()),
            bounds: Rect::from_center_size(place.translation, node.size()),
            has_focus: focus
                .get()
                .is_some_and(|focused| [Some(entity), parent.map(ChildOf::parent)].contains(&Some(focused))),
        })
    });
    listed.collect()
}

/// From what egui would tell a screen reader.
fn list_inspector(
    In(mut listed): In<Vec<ListedControl>>,
    (window, screen): (Res<InspectorWindow>, Res<State<Screen>>),
    mut contexts: Query<(&mut EguiContext, &EguiOutput), With<PrimaryEguiContext>>,
) -> Vec<ListedControl> {
    for (mut context, output) in &mut contexts {
        context.get_mut().enable_accesskit();
        let (true, Some(tree)) = (window.open || *screen == Screen::Editor, &output.platform_output.accesskit_update)
        else {
            continue;
        };
        listed.extend(tree.nodes.iter().filter_map(|(id, node)| {
            let bounds = node.bounds()?;
            let [left, top, right, bottom] =
                [bounds.x0, bounds.y0, bounds.x1, bounds.y1].map(|points| points as f32 * output.pixels_per_point);
            let value = node.numeric_value().map(|number| number.to_string());
            Some(ListedControl {
                name: node.label().or(node.value()).unwrap_or_default().into(),
                value,
                bounds: Rect::new(left, top, right, bottom),
                has_focus: tree.focus == *id,
            })
        }));
    }
    listed
}

fn write_if_changed(In(listed): In<Vec<ListedControl>>, mut file: ResMut<ControlsFile>) {
    if listed != file.listed {
        let text = serde_json::to_vec(&listed).expect("it is plain data");
        if let Err(cause) = write_atomically(&file.path, &text) {
            warn(&format!("cannot write {}: {cause}", file.path.display()));
        }
        file.listed = listed;
    }
}

/// The picture is a few frames behind the list, so a test counts frames before it looks.
fn write_frame_count(frames: Res<FrameCount>, file: Res<ControlsFile>) {
    let path = file.path.with_added_extension("frames");
    if let Err(cause) = std::fs::write(&path, frames.0.to_string()) {
        warn(&format!("cannot write {}: {cause}", path.display()));
    }
}
