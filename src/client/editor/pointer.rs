//! What the mouse does on the field. It reads the window's own events, since egui is given a frame's moves before its
//! clicks, which in a slow frame makes a drag a click.

use bevy::{
    input::mouse::{MouseButton, MouseScrollUnit},
    math::{Affine2, Vec2},
    window::WindowEvent,
};
use bevy_inspector_egui::egui::{self, Pos2};

use super::{
    Editor,
    document::Address,
    operations::{middle_of, transform, turn_about},
    projection::Lens,
    sculpting::Sculpting,
    things::{Geometry, Thing, ThingKind},
    tools::{Gesture, Tool},
    troops,
};
use crate::client::input::{InputState, MoveCamera};

/// In points: how far a press must travel to be a drag, and how near a click must be to a handle or an edge.
const DRAG: f32 = 5.0;
const GRIP: f32 = 8.0;
/// Dabs in a second, while a brush is held still.
const DABS: f32 = 5.0;

/// A part of the one selected thing that can be dragged.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grip {
    Point(usize),
    Radius,
    Corner,
    /// It turns the whole selection.
    Turn,
}

pub(super) enum DragAction {
    Draw,
    Sculpt(Box<Sculpting>),
    Move,
    Reshape(Grip),
    Box,
    /// As in play, for the selected troops.
    LineUp,
    Pan,
}

pub(super) struct FieldDrag {
    pub action: DragAction,
    button: MouseButton,
    pub from: Pos2,
    pub to: Pos2,
    /// It has one point until the pointer has gone far enough.
    pub trail: Vec<Vec2>,
}

impl FieldDrag {
    pub fn ends(&self) -> [Vec2; 2] {
        [self.trail[0], self.trail[self.trail.len() - 1]]
    }
}

impl Editor {
    /// `viewport` is the part of the window that the panels leave. Returns what the camera should do.
    pub(super) fn read_pointer(
        &mut self,
        (events, input): (Vec<WindowEvent>, &InputState),
        context: &egui::Context,
        viewport: egui::Rect,
        lens: &Lens,
        had_popup: bool,
    ) -> Vec<MoveCamera> {
        let is_on_field = |at: &Pos2| {
            viewport.contains(*at) && context.layer_id_at(*at).is_none_or(|layer| layer == egui::LayerId::background())
        };
        let mut moves = Vec::new();
        for event in events {
            match event {
                WindowEvent::CursorMoved(moved) => {
                    let at = Pos2::from((moved.position / context.zoom_factor()).to_array());
                    self.hover = Some(at).filter(is_on_field);
                    moves.extend(self.drag_to(at, lens, input.shift));
                }
                WindowEvent::MouseButtonInput(click) if click.state.is_pressed() => {
                    // A second button gives up what the first began.
                    let was_dragging = self.give_up_drag();
                    if let Some(at) = self.hover.filter(|_| !was_dragging && !had_popup) {
                        self.press(at, click.button, input.shift, lens);
                    }
                }
                WindowEvent::MouseButtonInput(click) => {
                    if let Some(drag) = self.drag.take_if(|drag| drag.button == click.button) {
                        self.release(drag, input.shift, lens);
                    }
                }
                WindowEvent::MouseWheel(wheel) if let Some(at) = self.hover => {
                    let is_trackpad = wheel.unit == MouseScrollUnit::Pixel;
                    moves.push(match is_trackpad && !input.control {
                        true => MoveCamera::Drag(Vec2::new(wheel.x, wheel.y)),
                        false => MoveCamera::Zoom(wheel.y / if is_trackpad { 60.0 } else { 1.0 }, lens.on_ground(at)),
                    });
                }
                WindowEvent::PinchGesture(pinch) if let Some(at) = self.hover => {
                    moves.push(MoveCamera::Zoom(pinch.0 * 5.7, lens.on_ground(at)))
                }
                _ => {}
            }
        }
        let seconds = context.input(|input| input.unstable_dt.min(0.25));
        if let Some(FieldDrag { action: DragAction::Sculpt(stroke), trail, .. }) = &mut self.drag {
            stroke.dab(trail[trail.len() - 1], self.options.radius, self.options.strength * DABS * seconds);
        }
        moves
    }

    /// Returns whether there was one.
    pub(super) fn give_up_drag(&mut self) -> bool {
        // A stroke has been shown, and must be taken off the screen again.
        self.is_shown &= !matches!(self.drag, Some(FieldDrag { action: DragAction::Sculpt(_), .. }));
        self.drag.take().is_some()
    }

    fn press(&mut self, at: Pos2, button: MouseButton, shift: bool, lens: &Lens) {
        let Some(ground) = lens.on_ground(at) else { return };
        self.finish_typing();
        let action = match (button, self.tool) {
            (MouseButton::Middle, _) => DragAction::Pan,
            (MouseButton::Right, Tool::Flags | Tool::Division | Tool::Orders) | (MouseButton::Left, Tool::Orders) => {
                DragAction::Draw
            }
            (MouseButton::Right, Tool::Select) if self.selected().any(Thing::is_troops) => DragAction::LineUp,
            (MouseButton::Right, _) => DragAction::Pan,
            (MouseButton::Left, Tool::Sculpt(brush)) => {
                let Some(battlefield) = self.battlefield() else {
                    return self.complain("mend the battlefield's faults first");
                };
                let mut stroke = Sculpting::begin(brush, battlefield, ground);
                stroke.dab(ground, self.options.radius, self.options.strength);
                DragAction::Sculpt(Box::new(stroke))
            }
            (MouseButton::Left, Tool::Select) => self.press_to_select(at, ground, shift, lens),
            (MouseButton::Left, _) => DragAction::Draw,
            _ => return,
        };
        self.drag = Some(FieldDrag { action, button, from: at, to: at, trail: vec![ground] });
    }

    fn press_to_select(&mut self, at: Pos2, ground: Vec2, shift: bool, lens: &Lens) -> DragAction {
        let is_under = |place: Vec2| lens.on_screen(place).is_some_and(|point| point.distance(at) < GRIP);
        if let Some((grip, _)) = self.grips(lens).into_iter().find(|(_, place)| is_under(*place)) {
            return DragAction::Reshape(grip);
        }
        match self.thing_at(ground, lens).map(|thing| (thing.kind, thing.owner.clone())) {
            Some((_, owner)) if !shift && self.selection.contains(&owner) => DragAction::Move,
            // Zones cover much of a field, so a drag from one draws a box until it has been clicked.
            Some((kind, owner)) if !shift && kind != ThingKind::Zone => {
                self.select(vec![owner]);
                DragAction::Move
            }
            _ => DragAction::Box,
        }
    }

    fn drag_to(&mut self, at: Pos2, lens: &Lens, shift: bool) -> Option<MoveCamera> {
        let drag = self.drag.as_mut()?;
        let pixels = at - std::mem::replace(&mut drag.to, at);
        if matches!(drag.action, DragAction::Pan) {
            let pixels = Vec2::new(pixels.x, pixels.y);
            return Some(if shift { MoveCamera::Turn(pixels) } else { MoveCamera::Drag(pixels) });
        }
        let ground = lens
            .on_ground(at)
            .filter(|_| drag.trail.len() > 1 || at.distance(drag.from) > DRAG)?
            .clamp_length_max(6000.0);
        drag.trail.push(ground);
        if let DragAction::Sculpt(stroke) = &mut drag.action {
            stroke.stroke_to(ground, self.options.radius, self.options.strength);
        }
        None
    }

    fn release(&mut self, drag: FieldDrag, shift: bool, lens: &Lens) {
        let [from, to] = drag.ends();
        let is_click = drag.trail.len() == 1;
        match drag.action {
            DragAction::Pan if drag.button == MouseButton::Right && drag.from.distance(drag.to) < DRAG => {
                self.tool = Tool::Select
            }
            DragAction::Pan => {}
            DragAction::Sculpt(stroke) => {
                self.act(|editor| stroke.finish(&mut editor.document).map(|()| editor.selection.clone()))
            }
            DragAction::Box => {
                let found = if is_click {
                    self.thing_at(from, lens).into_iter().collect()
                } else {
                    self.things_in(&drag, lens)
                };
                let found: Vec<_> = found.into_iter().map(|thing| thing.owner.clone()).collect();
                let (dropped, added): (Vec<_>, Vec<_>) =
                    found.into_iter().partition(|owner| shift && is_click && self.selection.contains(owner));
                let kept = self.selection.iter().filter(|owner| shift && !dropped.contains(owner)).cloned();
                self.select(kept.chain(added).collect());
            }
            DragAction::Move | DragAction::Reshape(_) if is_click => {}
            DragAction::Move | DragAction::Reshape(_) => {
                let changes: Vec<_> =
                    self.selected().flat_map(|thing| thing.changes_to(&self.dragged(thing, &drag))).collect();
                self.act(|editor| editor.document.set_all(&changes).map(|()| editor.selection.clone()));
            }
            DragAction::LineUp => self.act(|Editor { document, contents, selection, preview, .. }| {
                let troops: Vec<_> = contents.owned_by(selection).filter(|thing| thing.is_troops()).collect();
                match is_click {
                    true => transform(
                        document,
                        troops.iter().copied(),
                        Affine2::from_translation((from - middle_of(troops.iter().copied())).round()),
                    )?,
                    false => document.set_all(&troops::lined_up(&troops, preview, [from, to]))?,
                }
                Ok(selection.clone())
            }),
            DragAction::Draw => self.draw(&drag.trail, lens),
        }
    }

    fn draw(&mut self, trail: &[Vec2], lens: &Lens) {
        let army_of = |address: &Address| {
            address.index_in("armies").and_then(|army| self.scenario()?.armies.get(army)).map(|army| army.side)
        };
        let own_side = self.selection.first().and_then(army_of);
        let under =
            self.thing_at(trail[0], lens).filter(|thing| thing.kind == ThingKind::Flag && self.tool == Tool::Orders);
        // With the orders tool, a click on a friend chooses whom to order.
        if let Some(friend) = under.filter(|thing| own_side.is_none_or(|side| army_of(&thing.owner) == Some(side))) {
            return self.select(vec![friend.owner.clone()]);
        }
        let enemy = under.map(|thing| thing.label.clone());
        let field = self.field_size();
        let slack = 1.5 * lens.metres_at(trail[0]);
        self.act(|Editor { document, contents, selection, tool, options, catalog, .. }| {
            let gesture = Gesture { tool: *tool, options, catalog, contents, field, trail, slack };
            let flags: Vec<_> = contents.owned_by(selection).filter(|thing| thing.kind == ThingKind::Flag).collect();
            match tool {
                Tool::Orders => troops::add_orders(&gesture, document, &flags, enemy.as_deref()),
                _ => gesture.write(document, selection),
            }
        });
    }

    pub(super) fn thing_at(&self, ground: Vec2, lens: &Lens) -> Option<&Thing> {
        let grip = GRIP * lens.metres_at(ground);
        let is_hit = |thing: &&Thing| {
            let outside = thing.geometry.shape().distance(ground);
            let is_at_middle = thing.geometry.at.is_some_and(|at| at.distance(ground) < 1.5 * grip);
            match thing.kind {
                ThingKind::Flag | ThingKind::Division => {
                    is_at_middle
                        || self
                            .preview
                            .flags_of(thing)
                            .iter()
                            .any(|flag| flag.footprint.distance_to(ground) < grip / 2.0)
                }
                ThingKind::Story | ThingKind::Deployment => is_at_middle || outside.abs() < grip,
                ThingKind::Hill => is_at_middle,
                ThingKind::Order | ThingKind::Object | ThingKind::Wall => outside < grip,
                ThingKind::Zone => outside < 0.0,
            }
        };
        // A later zone lies over an earlier.
        self.contents.things.iter().rev().filter(is_hit).min_by_key(|thing| thing.kind)
    }

    /// Only the troops, if there are any.
    fn things_in(&self, drag: &FieldDrag, lens: &Lens) -> Vec<&Thing> {
        let area = egui::Rect::from_two_pos(drag.from, drag.to);
        let is_inside =
            |thing: &&Thing| lens.on_screen(thing.geometry.middle()).is_some_and(|point| area.contains(point));
        let inside: Vec<_> = self.contents.things.iter().filter(is_inside).collect();
        let has_troops = inside.iter().any(|thing| thing.is_troops());
        inside.into_iter().filter(|thing| thing.is_troops() || !has_troops).collect()
    }

    pub(super) fn grips(&self, lens: &Lens) -> Vec<(Grip, Vec2)> {
        let things: Vec<_> = self.selected().collect();
        let Some(first) = things.first().filter(|_| self.tool == Tool::Select) else { return Vec::new() };
        let mut grips = Vec::new();
        if let [Thing { geometry, .. }] = things[..] {
            grips.extend(geometry.points.iter().enumerate().map(|(index, point)| (Grip::Point(index), *point)));
            grips.extend(geometry.radius.map(|radius| (Grip::Radius, geometry.middle() + Vec2::X * radius)));
            grips.extend(
                geometry.size.map(|size| (Grip::Corner, geometry.middle() + geometry.front().rotate(size / 2.0))),
            );
        }
        if first.geometry.facing.is_some() || things.len() > 1 {
            let middle = middle_of(things.iter().copied());
            let ahead = Vec2::from_angle(first.geometry.facing.unwrap_or(-90.0).to_radians());
            let flags = things.iter().flat_map(|thing| self.preview.flags_of(thing));
            let front = flags
                .map(|flag| (flag.at() - middle).dot(ahead) + flag.footprint.extent(ahead))
                .fold(first.geometry.radius.unwrap_or(0.0), f32::max);
            grips.push((Grip::Turn, middle + ahead * (front + 34.0 * lens.metres_at(middle))));
        }
        grips
    }

    /// How a drag moves or turns the whole selection.
    pub(super) fn motion_of(&self, drag: &FieldDrag) -> Affine2 {
        let [from, to] = drag.ends();
        let middle = middle_of(self.selected());
        match drag.action {
            DragAction::Move => Affine2::from_translation((to - from).round()),
            DragAction::Reshape(Grip::Turn) if to != middle => {
                turn_about(middle, ((from - middle).angle_to(to - middle).to_degrees() / 5.0).round() * 5.0)
            }
            _ => Affine2::IDENTITY,
        }
    }

    /// What a drag makes of a selected thing.
    pub(super) fn dragged(&self, thing: &Thing, drag: &FieldDrag) -> Geometry {
        let mut geometry = thing.geometry.transformed(self.motion_of(drag));
        let to = drag.ends()[1].round();
        match drag.action {
            _ if drag.trail.len() == 1 => {}
            DragAction::Reshape(Grip::Point(index)) => {
                geometry.points.get_mut(index).into_iter().for_each(|point| *point = to)
            }
            DragAction::Reshape(Grip::Radius) => {
                geometry.radius = Some(to.distance(geometry.middle()).round().max(1.0))
            }
            DragAction::Reshape(Grip::Corner) => {
                let fixed = geometry.middle() - geometry.front().rotate(geometry.size.unwrap_or_default() / 2.0);
                let across = Vec2::new((to - fixed).dot(geometry.front()), (to - fixed).perp_dot(geometry.front()));
                geometry.size = Some(across.abs().max(Vec2::ONE));
                geometry.at = Some(to.midpoint(fixed));
            }
            _ => {}
        }
        geometry
    }
}
