//! The name and state over a badge that is pointed at or selected.

use bevy::prelude::*;

use super::{
    BuildHud,
    labels::{Labelled, PlacedLabel, PlacedLabels, place_labels},
    spawn_field_layer,
    tags::tags,
};
use crate::{
    battle::{Battle, BattleView, FlagView},
    client::{
        settings::{Settings, expand},
        state::{DivisionSummaries, FieldHover, FrameStep, InspectorWindow, Selection},
        widgets::{FAINT, INK, PAPER, caption, column, rewrite, show},
    },
    narration::flag_title,
};

const MOST_PLATES: usize = 16;
const MOST_TAGS: usize = 2;
const LONGEST_TITLE: usize = 40;
/// Of the title and of the tags: the size of the type, and the room for a letter and for the line.
const LINES: [(f32, Vec2); 2] = [(13.0, Vec2::new(6.6, 17.0)), (11.0, Vec2::new(5.6, 13.0))];

/// Counts through [`PlateBoxes`].
#[derive(Component)]
pub(super) struct NamePlate(usize);

/// Where the plates are in the window.
#[derive(Resource, Default)]
pub(super) struct PlateBoxes(pub Vec<(Labelled, Rect)>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PlateBoxes>().add_systems(BuildHud, spawn_plates);
    app.add_systems(Update, show_plates.after(place_labels).in_set(FrameStep::Draw));
}

fn spawn_plates(mut commands: Commands) {
    let root = spawn_field_layer(&mut commands, -1);
    for slot in 0..MOST_PLATES {
        let node = Node {
            position_type: PositionType::Absolute,
            display: Display::None,
            align_items: AlignItems::Center,
            border_radius: BorderRadius::all(px(4)),
            ..column(0.0)
        };
        let lines = children![caption("", LINES[0].0, INK), caption("", LINES[1].0, INK)];
        commands.spawn((NamePlate(slot), node, BackgroundColor(PAPER.with_alpha(0.88)), ChildOf(root), lines));
    }
}

fn title(settings: &Settings, battle: &Battle, view: &BattleView, flag: &FlagView) -> String {
    expand(&settings.label, |word| {
        Some(match word {
            "name" => flag_title(battle, view, flag),
            "army" => battle.army(flag.army).name.clone(),
            "living" => flag.living().to_string(),
            "soldiers" => flag.health.full_strength.to_string(),
            "wounded" => flag.health.wounded.to_string(),
            "morale" => format!("{:.0}", flag.morale.value.max(0.0)),
            "stamina" => format!("{:.0}%", flag.stamina * 100.0),
            "ammo" => {
                flag.cooldowns.0.iter().find_map(|timer| timer.ammo).map(|left| left.to_string()).unwrap_or_default()
            }
            _ => return None,
        })
    })
}

pub(super) fn show_plates(
    (battle, view, summaries): (Res<Battle>, Res<BattleView>, Res<DivisionSummaries>),
    (selection, hover, placed): (Res<Selection>, Res<FieldHover>, Res<PlacedLabels>),
    (settings, scale, inspector): (Res<Settings>, Res<UiScale>, Res<InspectorWindow>),
    mut boxes: ResMut<PlateBoxes>,
    mut plates: Query<(&NamePlate, &mut Node, &mut UiTransform, &Children)>,
    mut texts: Query<(&mut Text, &mut TextColor)>,
) {
    let is_selected = |label: &&PlacedLabel| label.subject.flag(&summaries).is_some_and(|id| selection.0.contains(&id));
    let is_hovered = |label: &&PlacedLabel| label.subject.is_hovered(&hover);
    let selected = placed.0.iter().filter(|label| !is_hovered(label)).filter(is_selected);
    let mut words = Vec::new();
    boxes.0.clear();
    for label in placed.0.iter().filter(is_hovered).chain(selected).take(MOST_PLATES) {
        let (name, state, tone) = match label.subject {
            Labelled::Flag(id) => {
                let (states, tones): (Vec<_>, Vec<_>) = tags(&battle, view.flag(id)).take(MOST_TAGS).unzip();
                (title(&settings, &battle, &view, view.flag(id)), states.join(", "), *tones.first().unwrap_or(&INK))
            }
            Labelled::Division(id) => {
                let name = format!("{} {}", battle.division_name(id), summaries.of(id).soldiers);
                (name, summaries.activity(&battle, &view, id).words().into(), FAINT)
            }
        };
        let name = name.trim().replace(char::is_control, " ").chars().take(LONGEST_TITLE).collect();
        let lines: [(String, Color); 2] = [(name, INK), (state, tone)];
        let size = lines.iter().zip(LINES).filter(|((line, _), _)| !line.is_empty()).fold(
            Vec2::ZERO,
            |size, ((line, _), (_, room))| {
                Vec2::new(size.x.max(line.chars().count() as f32 * room.x + 10.0), size.y + room.y)
            },
        ) * scale.0;
        let bounds =
            Rect::from_center_size(label.bounds.center().with_y(label.bounds.min.y - 3.0 - size.y / 2.0), size);
        let mut others = boxes.0.iter().map(|(_, plate)| plate).chain(placed.0.iter().map(|other| &other.bounds));
        // With many selected, only those that have room are named.
        let must_show = is_hovered(&label) || selection.0.len() == 1;
        if !inspector.overlaps(bounds) && (must_show || others.all(|other| other.intersect(bounds).is_empty())) {
            boxes.0.push((label.subject, bounds));
            words.push(lines);
        }
    }

    for (&NamePlate(slot), mut node, mut place, children) in &mut plates {
        let Some(((_, bounds), lines)) = boxes.0.get(slot).zip(words.get(slot)) else {
            show(&mut node, false);
            continue;
        };
        let [width, height] = (bounds.size() / scale.0).round().to_array().map(px);
        node.set_if_neq(Node { display: Display::Flex, width, height, ..node.clone() });
        let corner = bounds.min.round() / scale.0;
        place.set_if_neq(UiTransform::from_translation(Val2::px(corner.x, corner.y)));
        for (child, (line, colour)) in children.iter().zip(lines) {
            if let Ok((mut text, mut ink)) = texts.get_mut(child) {
                rewrite(&mut text, line);
                ink.set_if_neq(TextColor(*colour));
            }
        }
    }
}
