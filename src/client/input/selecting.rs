//! Picking Flags by click and by box.

use std::ops::RangeInclusive;

use bevy::prelude::*;

use super::{InputState, camera::MoveCamera};
use crate::{
    battle::{Battle, BattleView, DivisionId, FlagId, FlagView},
    client::{
        render::BattleCamera,
        state::{DivisionSummaries, LabelBoxes, LessonProgress, Selection},
        widgets::ACCENT,
    },
    defs::Feat,
};

/// A click on a Flag, on its card, or on nothing.
#[derive(Event)]
pub(in crate::client) struct FlagClicked {
    pub flag: Option<FlagId>,
    pub is_by_card: bool,
}

/// A click on a division's banner or card.
#[derive(Event)]
pub(in crate::client) struct DivisionClicked {
    pub division: DivisionId,
    pub is_by_card: bool,
}

#[derive(Event)]
pub(super) struct BoxDragged(pub Rect);

#[derive(Component)]
pub(super) struct SelectionBox;

pub(super) fn pick(
    pick: On<FlagClicked>,
    battle: Res<Battle>,
    view: Res<BattleView>,
    pointer: Res<InputState>,
    mut selection: ResMut<Selection>,
    mut progress: ResMut<LessonProgress>,
    mut commands: Commands,
) {
    let (is_own, flag) = (|flag: &FlagView| battle.is_players_flag(flag), pick.flag.map(|id| view.flag(id)));
    let is_adding = (pointer.shift || pointer.control) && flag.is_none_or(is_own);
    selection.0.retain(|id| is_adding && is_own(view.flag(*id)));
    let Some(flag) = flag else { return };
    if pointer.is_double && pick.is_by_card {
        commands.trigger(MoveCamera::LookAt(flag.at()));
    }
    match selection.0.iter().position(|id| *id == flag.id) {
        _ if pointer.is_double && !pick.is_by_card && is_own(flag) => {
            add(&mut selection, view.living_flags().filter(|other| is_own(other) && other.unit == flag.unit));
        }
        Some(index) => drop(selection.0.remove(index)),
        None => selection.0.push(flag.id),
    }
    if is_own(flag) {
        progress.note_selection(selection.0.len());
    }
}

pub(super) fn pick_division(
    pick: On<DivisionClicked>,
    (battle, view, summaries): (Res<Battle>, Res<BattleView>, Res<DivisionSummaries>),
    pointer: Res<InputState>,
    mut selection: ResMut<Selection>,
    mut progress: ResMut<LessonProgress>,
    mut commands: Commands,
) {
    let summary = summaries.of(pick.division);
    if !battle.is_players_division(pick.division) {
        return commands.trigger(FlagClicked { flag: summary.middle_flag, is_by_card: false });
    }
    if pointer.is_double && pick.is_by_card && summary.flags > 0 {
        commands.trigger(MoveCamera::LookAt(summary.centre));
    }
    selection.0.retain(|id| (pointer.shift || pointer.control) && battle.is_players_flag(view.flag(*id)));
    let picked = pick.division.index();
    let others = selection.0.iter().filter_map(|id| Some(view.flag(*id).division?.index()));
    let range = if pointer.shift && pick.is_by_card { range_to(picked, others) } else { picked..=picked };
    let is_picked =
        |flag: &&FlagView| battle.is_players_flag(flag) && flag.division.is_some_and(|id| range.contains(&id.index()));
    add(&mut selection, view.living_flags().filter(is_picked));
    progress.note(Feat::SelectDivision);
}

/// From a card that was clicked with Shift to the nearest that is selected.
pub(in crate::client) fn range_to(clicked: usize, selected: impl Iterator<Item = usize>) -> RangeInclusive<usize> {
    let nearest = selected.min_by_key(|other| other.abs_diff(clicked)).unwrap_or(clicked);
    nearest.min(clicked)..=nearest.max(clicked)
}

pub(super) fn pick_in_box(
    drawn: On<BoxDragged>,
    battle: Res<Battle>,
    view: Res<BattleView>,
    pointer: Res<InputState>,
    labels: Res<LabelBoxes>,
    camera: Single<(&Camera, &GlobalTransform), With<BattleCamera>>,
    mut selection: ResMut<Selection>,
    mut progress: ResMut<LessonProgress>,
) {
    let touches = |flag: &&FlagView| {
        let outline = flag.footprint.corners().into_iter().chain([flag.at()]);
        let mut on_screen =
            outline.filter_map(|point| camera.0.world_to_viewport(camera.1, battle.field.floor(point)).ok());
        on_screen.any(|point| drawn.0.contains(point)) || labels.touches(flag.id, drawn.0)
    };
    selection.0.retain(|id| (pointer.shift || pointer.control) && battle.is_players_flag(view.flag(*id)));
    add(&mut selection, view.living_flags().filter(|flag| battle.is_players_flag(flag)).filter(touches));
    progress.note_selection(selection.0.len());
}

fn add<'a>(selection: &mut Selection, flags: impl Iterator<Item = &'a FlagView>) {
    selection.0.extend(flags.map(|flag| flag.id));
    selection.0.sort_unstable();
    selection.0.dedup();
}

pub(super) fn forget_the_lost(battle: Res<Battle>, view: Res<BattleView>, mut selection: ResMut<Selection>) {
    selection.0.retain(|id| view.flag(*id).is_alive() && view.shows(&battle, view.flag(*id)));
}

pub(super) fn spawn_box(mut commands: Commands) {
    let node = Node { position_type: PositionType::Absolute, border: px(1).all(), display: Display::None, ..default() };
    commands.spawn((SelectionBox, node, BorderColor::all(ACCENT), BackgroundColor(ACCENT.with_alpha(0.08))));
}

pub(super) fn show_box(pointer: Res<InputState>, scale: Res<UiScale>, mut node: Single<&mut Node, With<SelectionBox>>) {
    let mut wanted = Node { display: Display::None, ..node.clone() };
    if let Some(drawn) = pointer.selection_box() {
        let (corner, size) = (drawn.min / scale.0, drawn.size() / scale.0);
        wanted = Node {
            display: Display::Flex,
            left: px(corner.x),
            top: px(corner.y),
            width: px(size.x),
            height: px(size.y),
            ..wanted
        };
    }
    node.set_if_neq(wanted);
}
