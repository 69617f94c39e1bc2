//! The note on what is under the cursor, which keeps clear of the controls and of the fight, and the cursor's own shape.

use bevy::{
    picking::hover::Hovered,
    prelude::*,
    window::{CursorIcon, SystemCursorIcon},
};

use super::{HudSlots, forecast::describe_target, layout::MARGIN};
use crate::{
    client::{
        actions::SelectedFlags,
        describe::{describe_gate, describe_ground, describe_pickup, describe_wall},
        input::{InputState, Minimap},
        order_buttons::ORDER_BUTTONS,
        state::{Aiming, FieldHover, FrameStep, OrderPreview, PhotoMode},
        widgets::{ACCENT, BAD, INK, OnPress, PAPER, RAISED, Tooltip, caption, column, rewrite, show, text},
    },
    defs::Aim,
};

/// Seconds for which the cursor must rest, except to be warned or prompted.
const DELAY: f64 = 0.3;
const CLEARANCE: f32 = 20.0;

/// With what it is about.
#[derive(Component, Default)]
struct TooltipPanel(Option<TooltipAnchor>);

#[derive(Clone, Copy, PartialEq)]
enum TooltipAnchor {
    /// A warning or a prompt, which must be seen.
    Cursor(Vec2),
    Control(Entity),
    Field,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_tooltip)
        .add_systems(Update, ((show_tooltip, place_tooltip).chain(), shape_cursor).after(FrameStep::Draw));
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
    commands.spawn((
        TooltipPanel::default(),
        Name::new("Tooltip"),
        node,
        BackgroundColor(PAPER),
        BorderColor::all(RAISED),
        GlobalZIndex(9),
        words,
    ));
}

fn show_tooltip(
    selected: SelectedFlags,
    (pointer, hover, preview, aiming): (Res<InputState>, Res<FieldHover>, Res<OrderPreview>, Res<Aiming>),
    (time, photo): (Res<Time<Real>>, Option<Res<PhotoMode>>),
    tips: Query<(Entity, &Tooltip, &Hovered)>,
    tooltip: Single<(&mut TooltipPanel, &mut Node, &mut Visibility, &Children)>,
    mut texts: Query<(&mut Text, &mut TextColor, &mut Node), Without<TooltipPanel>>,
) {
    let (battle, view) = (&*selected.battle, &*selected.view);
    let prompt = match *aiming {
        Aiming::Nothing => None,
        Aiming::AttackMove => Some("Attack-move: click or drag".to_owned()),
        Aiming::Order(index) => Some(format!("{}: click a place", ORDER_BUTTONS[index].control.name())),
        Aiming::Signal => Some("Click to ping, or drag to draw an arrow".to_owned()),
        Aiming::Flank => Some("Flank: click where to attack".to_owned()),
        Aiming::Ability(id) => {
            let ability = &battle.catalog.abilities[id];
            Some(format!(
                "{}: click {}",
                ability.name,
                match ability.target {
                    Aim::Enemy => "an enemy",
                    Aim::Ground => "a place",
                    Aim::Friend | Aim::Caster => "a friend",
                }
            ))
        }
    };
    let urgent = (preview.warning.map(|(warning, _)| Tooltip::new(warning, "They will go as near as they can.")))
        .or(hover.ground.and(prompt).map(|prompt| Tooltip::new(prompt, "")));
    let is_resting = time.elapsed_secs_f64() - pointer.stirred > DELAY;
    let bare_ground = if hover.flag.is_none() { hover.ground } else { None };
    let of_control = || {
        tips.iter()
            .find(|(.., hovered)| hovered.get())
            .map(|(control, tip, _)| (tip.clone(), TooltipAnchor::Control(control)))
    };
    let of_field = || {
        let flag = hover.flag.filter(|id| selected.selection.0 != [*id] && hover.division.is_none());
        (flag.map(|id| describe_target(&selected, view.flag(id))))
            .or_else(|| hover.gate.map(|gate| describe_gate(battle, view, gate)))
            .or_else(|| Some(describe_wall(battle, view, battle.field.walls.stretches.get(hover.wall?.index())?)))
            .or_else(|| describe_pickup(battle, view, bare_ground?))
            .or_else(|| describe_ground(battle, view, bare_ground?))
    };
    let tip = match pointer.at {
        _ if pointer.is_held() || photo.is_some() => None,
        Some(at) if let Some(tip) = urgent => Some((tip, TooltipAnchor::Cursor(at))),
        Some(_) if is_resting => of_control().or_else(|| Some((of_field()?, TooltipAnchor::Field))),
        _ => None,
    };
    let (mut panel, mut node, mut visibility, children) = tooltip.into_inner();
    // Its size is not known until it has been laid out once.
    visibility.set_if_neq(if panel.0.is_some() { Visibility::Inherited } else { Visibility::Hidden });
    panel.0 = tip.as_ref().map(|(_, anchor)| *anchor);
    show(&mut node, tip.is_some());
    let (Some((tip, _)), Ok([(mut title, mut colour, _), (mut body, _, mut rest)])) =
        (tip, texts.get_many_mut([children[0], children[1]]))
    else {
        return;
    };
    rewrite(&mut title, &tip.title);
    rewrite(&mut body, &tip.body);
    show(&mut rest, !tip.body.is_empty());
    colour.set_if_neq(TextColor(if preview.warning.is_some() { BAD } else { ACCENT }));
}

fn place_tooltip(
    (scale, slots): (Res<UiScale>, Option<Res<HudSlots>>),
    window: Single<&Window>,
    tooltip: Single<(&TooltipPanel, &ComputedNode, &mut UiTransform)>,
    nodes: Query<(&ComputedNode, &UiGlobalTransform)>,
    controls: Query<(Entity, &InheritedVisibility), Or<(With<OnPress>, With<Minimap>)>>,
    parents: Query<&ChildOf>,
) {
    let (TooltipPanel(Some(anchor)), own, mut place) = tooltip.into_inner() else { return };
    let pixel = window.scale_factor() * scale.0;
    let bounds_of = |entity| {
        nodes.get(entity).ok().map(|(node, place)| Rect::from_center_size(place.translation / pixel, node.size / pixel))
    };
    let size = own.size / pixel;
    let screen = window.size() / scale.0;
    let corner = match *anchor {
        // It opens toward the middle of the window, where there is always room.
        TooltipAnchor::Cursor(at) => {
            let at = at / scale.0;
            Vec2::select(at.cmplt(screen * 0.6), at + CLEARANCE, at - CLEARANCE - size)
        }
        TooltipAnchor::Field => {
            let dock = slots.and_then(|slots| bounds_of(slots.dock));
            screen.with_y(dock.map_or(screen.y, |dock| dock.min.y)) - size - MARGIN
        }
        TooltipAnchor::Control(control) => {
            let groups: Vec<_> =
                [control].into_iter().chain(parents.iter_ancestors(control)).filter_map(bounds_of).collect();
            let others: Vec<_> =
                controls.iter().filter(|(_, shown)| shown.get()).filter_map(|(other, _)| bounds_of(other)).collect();
            clear_place(size, screen, &groups, &others)
        }
    };
    place.set_if_neq(UiTransform::from_translation(Val2::px(corner.x.round(), corner.y.round())));
}

/// The nearest corner at which it covers no control. `groups` are the control and what holds it, from the inside out.
fn clear_place(size: Vec2, screen: Vec2, groups: &[Rect], controls: &[Rect]) -> Vec2 {
    let Some(own) = groups.first() else { return Vec2::ZERO };
    let centred = own.center() - size / 2.0;
    let corners = groups.iter().map(|group| group.inflate(MARGIN)).flat_map(|group| {
        [
            centred.with_y(group.min.y - size.y),
            centred.with_y(group.max.y),
            centred.with_x(group.min.x - size.x),
            centred.with_x(group.max.x),
        ]
    });
    let cost = |corner: &Vec2| {
        let bounds = Rect::from_corners(*corner, *corner + size);
        let covered: f32 =
            controls.iter().chain([own]).map(|other| other.intersect(bounds).size().element_product()).sum();
        covered + corner.distance(centred)
    };
    let on_screen = corners.map(|corner| corner.min(screen - size - MARGIN).max(Vec2::splat(MARGIN)));
    on_screen.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or_default()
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
