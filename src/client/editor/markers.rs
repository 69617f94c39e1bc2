//! What the editor draws over the field: outlines, names, handles, faults, and what a drag would make.

use std::f32::consts::TAU;

use bevy::math::{Affine2, Vec2};
use bevy_inspector_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Stroke};

use super::{
    Editor,
    document::Address,
    operations::is_in_ambush,
    pointer::{DragAction, Grip},
    projection::Lens,
    style::{BAD, GOLD, PAPER, WARNING},
    things::{Geometry, Thing, ThingKind, number_of, pair_of},
    tools::{Gesture, Tool},
};
use crate::{battle::Footprint, defs::Shape, files::PathStep};

/// With more troops than this, only those that are selected or pointed at are named.
const MOST_NAMED: usize = 40;
/// A line is drawn in pieces of about so many points, so that it follows the ground.
const PIECE: f32 = 14.0;

/// A part that troops play in the story.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum StoryPart {
    Relief,
    Ambush,
    Slain,
    Escorted,
}

impl StoryPart {
    /// Its name on the field, and that of the button that gives it.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Relief => ("a relief", "Come as a relief"),
            Self::Ambush => ("in ambush", "Lie in ambush"),
            Self::Slain => ("to be slain", "Must be slain"),
            Self::Escorted => ("to be escorted", "Must be escorted"),
        }
    }
}

struct MarkerPainter<'a> {
    painter: Painter,
    lens: &'a Lens,
    /// The names so far, which a later one does not cover.
    taken: Vec<egui::Rect>,
}

impl MarkerPainter<'_> {
    fn line(&self, points: &[Vec2], width: f32, colour: Color32) {
        let pieces = points.windows(2).flat_map(|pair| {
            let count = (pair[0].distance(pair[1]) / self.lens.metres_at(pair[0]) / PIECE).ceil().clamp(1.0, 80.0);
            (0..count as u32).map(move |piece| pair[0].lerp(pair[1], piece as f32 / count))
        });
        let on_screen: Vec<_> = pieces.chain(points.last().copied()).map(|at| self.lens.on_screen(at)).collect();
        for run in on_screen.split(Option::is_none).filter(|run| run.len() > 1) {
            let run: Vec<Pos2> = run.iter().flatten().copied().collect();
            self.painter.line(run.clone(), Stroke::new(width + 1.5, Color32::from_black_alpha(colour.a() / 3)));
            self.painter.line(run, Stroke::new(width, colour));
        }
    }

    fn closed(&self, corners: &[Vec2], width: f32, colour: Color32) {
        self.line(&[corners, &corners[..1.min(corners.len())]].concat(), width, colour);
    }

    fn circle(&self, at: Vec2, radius: f32, width: f32, colour: Color32) {
        self.closed(
            &(0..48).map(|step| at + Vec2::from_angle(step as f32 * TAU / 48.0) * radius).collect::<Vec<_>>(),
            width,
            colour,
        );
    }

    fn geometry(&self, geometry: &Geometry, width: f32, colour: Color32) {
        match geometry.shape() {
            Shape::Circle { at, radius } => self.circle(at, radius, width, colour),
            Shape::Rect { at, size } => self.closed(
                &[(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|corner| at + size * Vec2::from(corner)),
                width,
                colour,
            ),
            Shape::Polygon { points } => self.closed(&points, width, colour),
            Shape::Path { points, width: metres } => {
                let along = |index: usize| {
                    (points[(index + 1).min(points.len() - 1)] - points[index.saturating_sub(1)]).normalize_or(Vec2::X)
                };
                let bank = |side: f32| {
                    (0..points.len())
                        .map(|index| points[index] + along(index).perp() * side * metres / 2.0)
                        .collect::<Vec<_>>()
                };
                self.closed(
                    &bank(1.0).into_iter().chain(bank(-1.0).into_iter().rev()).collect::<Vec<_>>(),
                    width,
                    colour,
                );
            }
        }
    }

    fn arrow(&self, tip: Vec2, way: Vec2, colour: Color32) {
        let back = -way.normalize_or(Vec2::X) * 7.0 * self.lens.metres_at(tip);
        self.line(&[tip + back + back.perp(), tip, tip + back - back.perp()], 2.0, colour);
    }

    fn footprint(&self, footprint: Footprint, has_arrow: bool, width: f32, colour: Color32) {
        self.closed(&footprint.corners(), width, colour);
        if has_arrow {
            let ahead = footprint.half_size().x + 12.0 * self.lens.metres_at(footprint.centre);
            self.arrow(footprint.centre + footprint.facing * ahead, footprint.facing, colour);
        }
    }

    /// It stands off the point, toward `side` on the screen.
    fn label(&mut self, at: Vec2, side: egui::Vec2, words: &str, colour: Color32) {
        let Some(point) = self.lens.on_screen(at) else { return };
        let words = self.painter.layout(words.into(), FontId::proportional(12.0), colour, 260.0);
        let bounds =
            egui::Rect::from_center_size(point + side * (words.size() / 2.0 + egui::vec2(7.0, 9.0)), words.size());
        if self.taken.iter().all(|other| !other.intersects(bounds)) {
            self.taken.push(bounds.expand(2.0));
            self.painter.rect_filled(bounds.expand2(egui::vec2(3.0, 1.0)), 3.0, PAPER.gamma_multiply(0.8));
            self.painter.galley(bounds.min, words, colour);
        }
    }
}

impl Editor {
    pub(super) fn draw_markers(&self, painter: Painter, lens: &Lens) {
        let mut marks = MarkerPainter { painter, lens, taken: Vec::new() };
        let pointed = self.hover.and_then(|at| lens.on_ground(at));
        let hovered =
            pointed.filter(|_| self.tool == Tool::Select && self.drag.is_none()).and_then(|at| self.thing_at(at, lens));
        marks.geometry(
            &Geometry { size: Some(self.field_size()), ..Geometry::default() },
            1.5,
            Color32::from_gray(235),
        );
        for (army, points) in self.faults.unreached.iter().enumerate() {
            for point in points.iter().filter_map(|at| lens.on_screen(*at)) {
                marks.painter.circle(
                    point + egui::vec2(4.0 * army as f32, 0.0),
                    2.0,
                    self.colour_of(army),
                    Stroke::new(0.5, PAPER),
                );
            }
        }
        self.draw_faults(&mut marks);
        let is_chosen = |thing: &Thing| self.selection.iter().any(|owner| owner.holds(&thing.place));
        let is_crowded = self.contents.things.iter().filter(|thing| thing.is_troops()).count() > MOST_NAMED;
        let (first, rest): (Vec<_>, Vec<_>) = self.contents.things.iter().partition(|thing| is_chosen(thing));
        for thing in first.into_iter().chain(rest) {
            let is_hovered = hovered.is_some_and(|hovered| hovered.place == thing.place);
            let own =
                thing.place.index_in("armies").map_or(Color32::from_rgb(220, 190, 255), |army| self.colour_of(army));
            let (width, colour) = match thing.kind {
                _ if is_chosen(thing) => (2.0, GOLD),
                _ if is_hovered => (2.0, Color32::WHITE),
                ThingKind::Zone | ThingKind::Wall | ThingKind::Object => continue,
                ThingKind::Hill => {
                    marks.circle(
                        thing.geometry.middle(),
                        4.0 * lens.metres_at(thing.geometry.middle()),
                        1.0,
                        Color32::from_white_alpha(160),
                    );
                    continue;
                }
                _ => (1.3, own),
            };
            self.draw_thing(&marks, thing, Affine2::IDENTITY, width, colour);
            if thing.kind != ThingKind::Order
                && (!thing.is_troops()
                    || !is_crowded
                    || is_hovered
                    || self.selection.len() < MOST_NAMED && is_chosen(thing))
            {
                let (at, side) = self.place_for_label(thing, lens);
                marks.label(at, side, &self.caption_of(thing), if width > 1.5 { colour } else { own });
            }
        }
        for (grip, point) in self.grips(lens).into_iter().filter_map(|(grip, at)| Some((grip, lens.on_screen(at)?))) {
            marks.painter.circle(point, if grip == Grip::Turn { 8.0 } else { 4.0 }, GOLD, Stroke::new(1.0, PAPER));
            if grip == Grip::Turn {
                marks.painter.text(point, Align2::CENTER_CENTER, "⟳", FontId::proportional(12.0), PAPER);
            }
        }
        self.draw_drag(&marks, pointed);
    }

    fn draw_faults(&self, marks: &mut MarkerPainter) {
        for (fault, at) in self.faults.all.iter().filter_map(|fault| Some((fault, fault.at?))).take(50) {
            let Some(point) = marks.lens.on_screen(at) else { continue };
            let colour = if fault.is_error { BAD } else { WARNING };
            marks.painter.circle(point, 8.0, colour, Stroke::new(1.5, PAPER));
            marks.painter.text(point, Align2::CENTER_CENTER, "!", FontId::proportional(13.0), PAPER);
            if fault.is_error || self.hover.is_some_and(|hover| hover.distance(point) < 12.0) {
                marks.label(at, -egui::Vec2::Y, &fault.words, colour);
            }
        }
    }

    /// Behind troops, so that it covers neither them nor their neighbours in the line.
    fn place_for_label(&self, thing: &Thing, lens: &Lens) -> (Vec2, egui::Vec2) {
        let middle = thing.geometry.middle();
        let flags = self.preview.flags_of(thing);
        let Some(back) = flags.first().map(|flag| -flag.facing()) else { return (middle, -egui::Vec2::Y) };
        let depth = flags.iter().map(|flag| (flag.at() - middle).dot(back) + flag.half_size().x).fold(0.0, f32::max);
        let way =
            lens.on_screen(middle + back).zip(lens.on_screen(middle)).map_or(egui::Vec2::ZERO, |(to, from)| to - from);
        (middle + back * depth, way / way.abs().max_elem().max(1e-6))
    }

    pub(super) fn parts_of(&self, thing: &Thing) -> Vec<StoryPart> {
        let node = |name| self.document.node(&thing.place.field(name));
        let is_named_by = |goal: &str| {
            let is_goal =
                |used: &Address| self.document.node(&used.parent()).and_then(|node| node.name()) == Some(goal);
            thing.kind == ThingKind::Flag
                && self.contents.uses.iter().any(|(used, _)| {
                    used.path.len() == 5 && is_goal(used) && self.document.text(used).as_ref() == Some(&thing.label)
                })
        };
        let is_held_back = node("held_back").is_some_and(|node| node.span.text() == "true");
        let parts = [
            (StoryPart::Relief, is_held_back || node("arrives").is_some()),
            (StoryPart::Ambush, is_in_ambush(&self.document, &thing.place)),
            (StoryPart::Slain, is_named_by("Slay")),
            (StoryPart::Escorted, is_named_by("Escort")),
        ];
        parts.into_iter().filter(|(.., holds)| *holds).map(|(part, _)| part).collect()
    }

    /// Its id, and the parts that it plays in the story.
    fn caption_of(&self, thing: &Thing) -> String {
        let parts: Vec<_> = self.parts_of(thing).iter().map(|part| part.words().0).collect();
        if parts.is_empty() { thing.label.clone() } else { format!("{} ({})", thing.label, parts.join(", ")) }
    }

    fn draw_thing(&self, marks: &MarkerPainter, thing: &Thing, motion: Affine2, width: f32, colour: Color32) {
        if !thing.is_troops() {
            return marks.geometry(&thing.geometry.transformed(motion), width, colour);
        }
        for (index, flag) in self.preview.flags_of(thing).into_iter().enumerate() {
            let moved = Footprint {
                centre: motion.transform_point2(flag.at()),
                facing: motion.transform_vector2(flag.facing()),
                ..flag.footprint
            };
            marks.footprint(moved, index == 0, width, colour);
        }
        let mut from = motion.transform_point2(thing.geometry.middle());
        for order in self.document.items(&thing.place.field("orders")) {
            if let Some(within) = order.field("within").and_then(|within| number_of(&within.node)) {
                let radius = self.preview.flags_of(thing).first().map_or(0.0, |flag| flag.half_size().min_element());
                marks.circle(from, radius + within as f32, 1.0, colour);
            }
            let target = order.field("target").and_then(|target| target.node.key());
            let enemy = target.and_then(|id| {
                self.contents.things.iter().find(|other| other.is_troops() && other.label.eq_ignore_ascii_case(&id))
            });
            if let Some(to) =
                order.child(PathStep::Field("to")).and_then(pair_of).or(enemy.map(|enemy| enemy.geometry.middle()))
            {
                marks.line(&[from, to], 1.0, colour);
                marks.arrow(to, to - from, colour);
                from = to;
            }
        }
    }

    fn draw_drag(&self, marks: &MarkerPainter, pointed: Option<Vec2>) {
        let white = Color32::WHITE;
        if let (Tool::Sculpt(_), Some(at)) = (self.tool, pointed) {
            return marks.circle(at, self.options.radius, 1.5, white);
        }
        let trail = match &self.drag {
            None => pointed.as_slice(),
            Some(drag) => match drag.action {
                DragAction::Draw => &drag.trail[..],
                DragAction::Box => {
                    marks.painter.rect_stroke(
                        egui::Rect::from_two_pos(drag.from, drag.to),
                        0.0,
                        (1.0, GOLD),
                        egui::StrokeKind::Inside,
                    );
                    return;
                }
                DragAction::LineUp => {
                    let [from, to] = drag.ends();
                    let ahead = -(to - from).normalize_or_zero().perp();
                    marks.line(&[from, to], 2.0, white);
                    return marks.arrow(from.midpoint(to) + ahead * 14.0 * marks.lens.metres_at(from), ahead, white);
                }
                DragAction::Move | DragAction::Reshape(_) if drag.trail.len() > 1 => {
                    for thing in self.selected() {
                        match thing.is_troops() {
                            true => self.draw_thing(marks, thing, self.motion_of(drag), 1.5, white),
                            false => marks.geometry(&self.dragged(thing, drag), 1.5, white),
                        }
                    }
                    return;
                }
                _ => return,
            },
        };
        let Some(first) = trail.first() else { return };
        let slack = 1.5 * marks.lens.metres_at(*first);
        let gesture = Gesture {
            tool: self.tool,
            options: &self.options,
            catalog: &self.catalog,
            field: self.field_size(),
            contents: &self.contents,
            trail,
            slack,
        };
        match gesture.geometry() {
            Some(geometry) => marks.geometry(&geometry, 1.5, white),
            None if let Some(width) = self.options.width_of(self.tool) => marks.circle(*first, width / 2.0, 1.5, white),
            None => marks.line(&gesture.ends(), 1.5, white),
        }
        gesture.footprints().into_iter().for_each(|footprint| marks.footprint(footprint, true, 1.5, white));
    }
}
