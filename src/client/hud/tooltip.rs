//! The note beside the cursor, and the cursor's own shape.

use bevy::{
    picking::hover::Hovered,
    prelude::*,
    window::{CursorIcon, SystemCursorIcon},
};

use super::forecast::describe_target;
use crate::{
    client::{
        actions::SelectedFlags,
        describe::{describe_gate, describe_ground, describe_pickup},
        input::InputState,
        order_buttons::ORDER_BUTTONS,
        state::{Aiming, FieldHover, FrameStep, OrderPreview},
        widgets::{ACCENT, BAD, INK, PAPER, RAISED, Tooltip, caption, column, rewrite, show, text},
    },
    defs::Aim,
};

/// Seconds for which the cursor must rest, except to be warned or prompted.
const DELAY: f64 = 0.3;
const CLEARANCE: f32 = 20.0;

#[derive(Component)]
struct TooltipPanel;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_tooltip).add_systems(Update, (show_tooltip, shape_cursor).after(FrameStep::Draw));
}

fn spawn_tooltip(mut commands: Commands) {
    let node = Node {
        position_type: PositionType::Absolute,
        padding: UiRect::axes(px(10), px(6)),
        border: px(1).all(),
        border_radius: BorderRadius::all(px(5)),
        display: Display::None,
        align_items: AlignItems::Start,
        ..column(2.0)
    };
    let words = children![caption("", 15.0, ACCENT), (text("", 13.0, INK), Node { max_width: px(320), ..default() })];
    commands.spawn((TooltipPanel, node, BackgroundColor(PAPER), BorderColor::all(RAISED), GlobalZIndex(9), words));
}

fn show_tooltip(
    selected: SelectedFlags,
    (pointer, hover, preview, aiming): (Res<InputState>, Res<FieldHover>, Res<OrderPreview>, Res<Aiming>),
    (time, scale): (Res<Time<Real>>, Res<UiScale>),
    window: Single<&Window>,
    tips: Query<(&Tooltip, &Hovered)>,
    tooltip: Single<(&mut Node, &Children), With<TooltipPanel>>,
    mut texts: Query<(&mut Text, &mut TextColor, &mut Node), Without<TooltipPanel>>,
) {
    let (battle, view) = (&*selected.battle, &*selected.view);
    let prompt = match *aiming {
        Aiming::Nothing => None,
        Aiming::AttackMove => Some("Attack-move: click or drag".to_owned()),
        Aiming::Order(index) => Some(format!("{}: click a place", ORDER_BUTTONS[index].control.name())),
        Aiming::Flank => Some("Flank: click where to attack".to_owned()),
        Aiming::Ability(id) => {
            let ability = &battle.catalog.abilities[id];
            Some(format!(
                "{}: click {}",
                ability.name,
                if ability.target == Aim::Enemy { "an enemy" } else { "a friend" }
            ))
        }
    };
    let urgent = (preview.warning.map(|(warning, _)| Tooltip::new(warning, "They will go as near as they can.")))
        .or(hover.ground.and(prompt).map(|prompt| Tooltip::new(prompt, "")));
    let is_resting = time.elapsed_secs_f64() - pointer.stirred > DELAY;
    let bare_ground = if hover.flag.is_none() { hover.ground } else { None };
    let leisurely = || {
        (tips.iter().find(|(_, hovered)| hovered.get()).map(|(tip, _)| tip.clone()))
            .or_else(|| {
                hover
                    .flag
                    .filter(|id| selected.selection.0 != [*id] && hover.division.is_none())
                    .map(|id| describe_target(&selected, view.flag(id)))
            })
            .or_else(|| hover.gate.map(|gate| describe_gate(battle, view, gate)))
            .or_else(|| describe_pickup(battle, view, bare_ground?))
            .or_else(|| describe_ground(battle, bare_ground?))
    };
    let tip =
        if pointer.is_held() { None } else { urgent.or_else(|| is_resting.then(leisurely).flatten()).zip(pointer.at) };
    let (mut node, children) = tooltip.into_inner();
    show(&mut node, tip.is_some());
    let (Some((tip, at)), Ok([(mut title, mut colour, _), (mut body, _, mut rest)])) =
        (tip, texts.get_many_mut([children[0], children[1]]))
    else {
        return;
    };
    rewrite(&mut title, &tip.title);
    rewrite(&mut body, &tip.body);
    show(&mut rest, !tip.body.is_empty());
    colour.set_if_neq(TextColor(if preview.warning.is_some() { BAD } else { ACCENT }));
    // It opens toward the middle of the window, where there is always room.
    let (at, size) = (at / scale.0, window.size() / scale.0);
    let sides = |at: f32, size: f32| {
        if at < size * 0.6 { (px(at + CLEARANCE), Val::Auto) } else { (Val::Auto, px(size - at + CLEARANCE)) }
    };
    let ((left, right), (top, bottom)) = (sides(at.x, size.x), sides(at.y, size.y));
    node.set_if_neq(Node { left, right, top, bottom, ..node.clone() });
}

fn shape_cursor(
    selected: SelectedFlags,
    (hover, preview, aiming): (Res<FieldHover>, Res<OrderPreview>, Res<Aiming>),
    window: Single<(Entity, Option<&CursorIcon>), With<Window>>,
    mut commands: Commands,
) {
    let is_on_enemy = hover.flag.is_some_and(|id| selected.battle.is_foe(selected.view.flag(id).army));
    let wanted = CursorIcon::from(match () {
        () if preview.warning.is_some() => SystemCursorIcon::NotAllowed,
        () if *aiming != Aiming::Nothing || (is_on_enemy && !selected.own_flags().flags.is_empty()) => {
            SystemCursorIcon::Crosshair
        }
        () => SystemCursorIcon::Default,
    });
    if window.1 != Some(&wanted) {
        commands.entity(window.0).try_insert(wanted);
    }
}
