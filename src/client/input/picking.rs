//! Says what lies under a point of the window.

use bevy::{ecs::system::SystemParam, prelude::*, ui::UiStack};

use super::InputState;
use crate::{
    battle::{Battle, BattleView, FlagId, FlagView},
    client::{
        render::BattleCamera,
        state::{DivisionBoxes, DivisionSummaries, FieldHover, InspectorWindow, LabelBoxes, Screen},
        widgets::{OnPress, Panel},
    },
    defs::StateTag,
    field::Stretch,
};

/// Metres round a footprint that still count as on it.
const GRACE: f32 = 1.2;

/// A picture of the whole field, on which a click stands for that place.
#[derive(Component)]
pub(in crate::client) struct Minimap;

pub(super) enum UnderCursor {
    Button(Entity),
    /// A place on the minimap.
    Map(Vec2),
    /// Some other part of the interface.
    Interface,
    Field(FieldHover),
}

type Solid = Or<(With<Panel>, With<OnPress>, With<Minimap>)>;

#[derive(SystemParam)]
pub(super) struct FieldPicker<'w, 's> {
    battle: Res<'w, Battle>,
    view: Res<'w, BattleView>,
    labels: Res<'w, LabelBoxes>,
    banners: Res<'w, DivisionBoxes>,
    divisions: Res<'w, DivisionSummaries>,
    inspector: Res<'w, InspectorWindow>,
    screen: Res<'w, State<Screen>>,
    stack: Res<'w, UiStack>,
    window: Single<'w, 's, &'static Window>,
    camera: Single<'w, 's, (&'static Camera, &'static GlobalTransform), With<BattleCamera>>,
    nodes: Query<
        'w,
        's,
        (
            Entity,
            &'static ComputedNode,
            &'static UiGlobalTransform,
            Has<OnPress>,
            Has<Minimap>,
            &'static InheritedVisibility,
        ),
        Solid,
    >,
}

impl FieldPicker<'_, '_> {
    pub fn under(&self, at: Vec2) -> UnderCursor {
        let physical = at * self.window.scale_factor();
        let topmost = self
            .nodes
            .iter_many(self.stack.uinodes.iter().rev())
            .find(|(_, node, place, .., shown)| shown.get() && node.contains_point(**place, physical));
        match topmost {
            _ if *self.screen != Screen::Battle || self.inspector.covers(at) => UnderCursor::Interface,
            Some((button, _, _, true, ..)) => UnderCursor::Button(button),
            Some((_, node, place, _, true, _)) => UnderCursor::Map(
                node.normalize_point(*place, physical).unwrap_or_default() * self.battle.battlefield().size,
            ),
            Some(_) => UnderCursor::Interface,
            None => UnderCursor::Field(self.spot(at)),
        }
    }

    /// Where a drag has got to, even if that is under a panel.
    pub fn ground(&self, at: Vec2) -> Option<Vec2> {
        match self.under(at) {
            UnderCursor::Map(place) => Some(place),
            _ => self.spot(at).ground,
        }
    }

    /// A ray through a soldier who stands on a wall may meet the ground far beyond it, or nothing.
    fn flag_on_a_wall(&self, ray: Ray3d, hit: Option<Vec3>) -> Option<FlagId> {
        const CHEST: f32 = 1.2;
        let farthest = hit.map_or(f32::MAX, |hit| hit.distance(ray.origin));
        let raised = self.view.shown(&self.battle).filter(|flag| self.battle.field.walkways.rise_at(flag.at()) > 0.0);
        let met = raised.filter_map(|flag| {
            let chest = self.battle.field.floor(flag.at()) + Vec3::Y * CHEST;
            let metres = ray.intersect_plane(chest, InfinitePlane3d::new(Vec3::Y))?;
            let is_met = metres < farthest && flag.footprint.distance_to(ray.get_point(metres).xz()) < GRACE;
            is_met.then_some((metres, flag.id))
        });
        met.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    }

    pub fn spot(&self, at: Vec2) -> FieldHover {
        let ray = self.camera.0.viewport_to_world(self.camera.1, at).ok();
        let hit = ray.and_then(|ray| {
            // Beyond the field there is no collider, only the plain that is drawn there.
            let beyond = || ray.plane_intersection_point(Vec3::ZERO, InfinitePlane3d::new(Vec3::Y));
            self.battle.field.cast_ray(ray.origin, *ray.direction, self.view.gates.shut).or_else(beyond)
        });
        let ground = hit.map(|hit| hit.xz());
        let gate = ground
            .and_then(|ground| self.view.gates.all.iter().find(|gate| gate.footprint.distance_to(ground) < GRACE));
        let field = &self.battle.field;
        let is_under = |stretch: &&Stretch| {
            ground.is_some_and(|at| stretch.block.distance(at) < GRACE / 2.0) && !field.has_fallen(stretch.id)
        };
        let wall = ground.filter(|_| gate.is_none()).and_then(|at| field.walls.stretch_at(at)).filter(is_under);

        let division = self.banners.0.iter().find(|(_, bounds)| bounds.contains(at)).map(|(id, _)| *id);
        let labelled = division.and_then(|id| self.divisions.of(id).middle_flag).or(self.labels.flag_at(at));
        let flag = labelled.or_else(|| self.flag_on_a_wall(ray?, hit)).or_else(|| {
            let ground = ground?;
            // A footprint may hang over a wall or poke into one, and the face of a manned wall is still the wall.
            let (rise, within) = match wall {
                Some(_) => (hit?.y - field.heights.lift(ground).y, 1.0),
                None => (field.walkways.rise_at(ground), 3.0),
            };
            let is_level = |flag: &&FlagView| {
                (flag.rise - rise).abs() < within || flag.climb.0.is_some() || flag.is(StateTag::Airborne)
            };
            let near = self
                .view
                .shown(&self.battle)
                .filter(is_level)
                .map(|flag| (flag.footprint.distance_to(ground), flag.id));
            near.filter(|(distance, _)| *distance < GRACE).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
        });
        FieldHover { flag, division, gate: gate.map(|gate| gate.id), wall: wall.map(|stretch| stretch.id), ground }
    }
}

pub(super) fn find_hover(picker: FieldPicker, pointer: Res<InputState>, mut hover: ResMut<FieldHover>) {
    *hover = match pointer.at.map(|at| picker.under(at)) {
        Some(UnderCursor::Field(spot)) => spot,
        _ => FieldHover::default(),
    };
}
