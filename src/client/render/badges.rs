//! Small pictures that say whose a Flag is, by their shape as well as their colour, and what kind of troops it has.

use bevy::{ecs::system::SystemParam, platform::collections::HashMap, prelude::*};

use super::{landscape::ramp, picture};
use crate::{
    battle::{ArmyId, Battle, FlagView},
    defs::{Shape, StateTag, TroopIcon},
};

/// What is drawn on a badge.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::client) enum Glyph {
    Blank,
    Troops(TroopIcon),
    /// A flag of surrender.
    Routing,
    Idle,
    Marching,
    Shooting,
    Melee,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::client) struct Badge {
    /// Each army has its own outline. The first is round.
    pub outline: usize,
    pub colour: [u8; 3],
    /// An enemy's has a dark rim, and a friend's a light one.
    pub is_foe: bool,
    pub glyph: Glyph,
}

impl Badge {
    pub fn of_army(battle: &Battle, army: ArmyId, glyph: Glyph) -> Self {
        let colour = battle.colour_of(army).to_srgba().to_u8_array_no_alpha();
        // The first army of each side goes before any ally, so that the chief enemy is always a diamond.
        let rank = |army: ArmyId| (battle.side_of(army).0 != army, army.index());
        Self {
            outline: battle.armies().filter(|other| rank(*other) < rank(army)).count(),
            colour,
            is_foe: battle.is_foe(army),
            glyph,
        }
    }

    pub fn of_flag(battle: &Battle, flag: &FlagView) -> Self {
        let icon = TroopIcon::of(&battle.catalog.units[flag.unit], battle.role_of(flag));
        Self::of_army(battle, flag.army, if flag.is(StateTag::Routing) { Glyph::Routing } else { Glyph::Troops(icon) })
    }
}

/// By badge and by size in pixels. Each is painted at the size that it is shown, so that it is sharp at any scale.
#[derive(Resource, Default)]
pub(in crate::client) struct BadgeCache(HashMap<(Badge, u32), Handle<Image>>);

#[derive(SystemParam)]
pub(in crate::client) struct Badges<'w, 's> {
    cache: ResMut<'w, BadgeCache>,
    images: ResMut<'w, Assets<Image>>,
    scale: Res<'w, UiScale>,
    cameras: Query<'w, 's, &'static Camera, With<IsDefaultUiCamera>>,
}

impl Badges<'_, '_> {
    /// `side` is in the interface's pixels.
    pub fn picture(&mut self, badge: Badge, side: f32) -> Handle<Image> {
        let density = self.cameras.iter().find_map(Camera::target_scaling_factor).unwrap_or(1.0);
        let pixels = (side * self.scale.0 * density).round().max(1.0) as u32;
        self.cache.0.entry((badge, pixels)).or_insert_with(|| self.images.add(paint(badge, pixels))).clone()
    }

    pub fn show(&mut self, node: Mut<ImageNode>, badge: Badge, side: f32) {
        node.map_unchanged(|node| &mut node.image).set_if_neq(self.picture(badge, side));
    }
}

fn paint(Badge { outline: army, colour, is_foe, glyph }: Badge, pixels: u32) -> Image {
    const DARK: Vec3 = Vec3::splat(0.07);
    let own = Vec3::from(colour.map(f32::from)) / 255.0;
    let (fill, ink) = match glyph {
        Glyph::Routing => (Vec3::ONE, own * 0.8),
        _ if own.dot(Vec3::new(0.3, 0.59, 0.11)) > 0.62 => (own, DARK),
        _ => (own, Vec3::ONE),
    };
    let edge = outline(army);
    let strokes = strokes(glyph);
    let cover = |distance: f32| ramp(1.0, -1.0, distance * pixels as f32);
    let texel = |index: u32| {
        let at = (UVec2::new(index % pixels, index / pixels).as_vec2() + 0.5) / pixels as f32 * 2.0 - 1.0;
        let to_glyph = strokes.iter().map(|stroke| stroke.distance(at * 17.0) / 17.0).fold(1.0, f32::min);
        let rim = if is_foe { DARK } else { Vec3::ONE };
        let colour = rim.lerp(fill, cover(edge.distance(at) + 0.11)).lerp(ink, cover(to_glyph));
        colour.extend(cover(edge.distance(at))).to_array().map(|channel| (channel * 255.0) as u8)
    };
    picture(UVec2::splat(pixels), (0..pixels * pixels).map(texel))
}

/// Within −1 to 1, with y down.
fn outline(army: usize) -> Shape {
    // The right half, from the top down.
    let right: &[(f32, f32)] = match army % 8 {
        0 => return Shape::Circle { at: Vec2::ZERO, radius: 0.9 },
        1 => &[(0.16, -1.0), (1.0, -0.16), (1.0, 0.16), (0.16, 1.0)],
        2 => &[(0.8, -0.8), (0.8, 0.8)],
        3 => &[(0.82, -0.82), (0.82, 0.3), (0.0, 1.0)],
        4 => &[(0.0, -1.0), (0.82, -0.35), (0.82, 0.82)],
        5 => &[(0.52, -0.84), (1.0, 0.0), (0.52, 0.84)],
        6 => &[(0.55, -0.82), (1.0, 0.82)],
        _ => &[(1.0, -0.82), (0.55, 0.82)],
    };
    let left = right.iter().rev().map(|&(x, y)| Vec2::new(-x, y));
    Shape::Polygon { points: right.iter().copied().map(Vec2::from).chain(left).collect() }
}

/// Within about −10 to 10, with y down.
fn strokes(glyph: Glyph) -> Vec<Shape> {
    let points = |points: &[(i8, i8)]| points.iter().map(|&(x, y)| Vec2::new(x.into(), y.into())).collect();
    let line = |width: f32, along: &[(i8, i8)]| Shape::Path { points: points(along), width };
    let solid = |corners: &[(i8, i8)]| Shape::Polygon { points: points(corners) };
    let dot = |x: f32, y: f32, radius: f32| Shape::Circle { at: Vec2::new(x, y), radius };
    let bow = || {
        let stave = line(2.4, &[(-3, -10), (2, -7), (4, -3), (4, 3), (2, 7), (-3, 10)]);
        vec![
            stave,
            line(1.2, &[(-3, -10), (-3, 10)]),
            line(1.8, &[(-8, 0), (8, 0)]),
            solid(&[(7, -3), (12, 0), (7, 3)]),
        ]
    };
    let icon = match glyph {
        Glyph::Blank => return Vec::new(),
        Glyph::Routing => {
            return vec![line(2.0, &[(-6, -9), (-6, 10)]), solid(&[(-6, -9), (9, -7), (5, -3), (9, 1), (-6, 1)])];
        }
        Glyph::Idle => return vec![line(3.5, &[(-4, -6), (-4, 6)]), line(3.5, &[(4, -6), (4, 6)])],
        Glyph::Marching => {
            return vec![line(3.2, &[(-7, -7), (-1, 0), (-7, 7)]), line(3.2, &[(2, -7), (8, 0), (2, 7)])];
        }
        Glyph::Shooting => return bow(),
        Glyph::Melee => return vec![line(3.2, &[(-7, -7), (7, 7)]), line(3.2, &[(7, -7), (-7, 7)])],
        Glyph::Troops(icon) => icon,
    };
    match icon {
        TroopIcon::Sword => {
            vec![
                solid(&[(0, -12), (2, -9), (2, 4), (-2, 4), (-2, -9)]),
                line(2.4, &[(-5, 4), (5, 4)]),
                line(2.4, &[(0, 4), (0, 10)]),
            ]
        }
        TroopIcon::Spear => vec![line(2.0, &[(-7, 7), (3, -3)]), solid(&[(9, -9), (6, 1), (1, -1), (-1, -6)])],
        TroopIcon::Pikes => {
            let pike = |x: i8, y: i8| {
                [line(1.7, &[(x, y + 3), (x, -y - 2)]), solid(&[(x, y), (x + 2, y + 6), (x - 2, y + 6)])]
            };
            [pike(-6, -9), pike(0, -12), pike(6, -9)].concat()
        }
        TroopIcon::Axe => vec![
            line(2.2, &[(-3, -9), (-3, 10)]),
            solid(&[(-3, -6), (2, -6), (6, -10), (9, -4), (6, 3), (2, -1), (-3, -1)]),
        ],
        TroopIcon::Bow => bow(),
        TroopIcon::Crossbow => vec![
            line(2.4, &[(-10, 0), (-5, -5), (0, -6), (5, -5), (10, 0)]),
            line(1.2, &[(-10, 0), (0, 3), (10, 0)]),
            line(2.6, &[(0, -10), (0, 10)]),
        ],
        TroopIcon::Horse => vec![solid(&[
            (-7, 9),
            (-7, 0),
            (-4, -6),
            (-1, -8),
            (0, -11),
            (2, -7),
            (10, 0),
            (8, 3),
            (2, 0),
            (1, 3),
            (5, 9),
        ])],
        TroopIcon::HorseArcher => vec![
            solid(&[(-9, 7), (-9, 0), (-7, -4), (-5, -8), (-3, -5), (3, 0), (1, 2), (-3, 1), (-1, 7)]),
            line(2.0, &[(4, -8), (8, -4), (9, 0), (8, 4), (4, 8)]),
        ],
        TroopIcon::Engine => vec![
            line(2.4, &[(-8, 4), (8, 4)]),
            line(2.4, &[(4, 4), (-5, -6)]),
            dot(-5.0, -6.5, 3.2),
            dot(-5.0, 7.0, 2.8),
            dot(5.0, 7.0, 2.8),
        ],
        TroopIcon::Ram => vec![
            solid(&[(-9, -2), (-5, -8), (3, -8), (7, -2)]),
            line(3.0, &[(-9, 2), (10, 2)]),
            dot(-5.0, 7.0, 2.6),
            dot(3.0, 7.0, 2.6),
        ],
        TroopIcon::Tower => vec![
            solid(&[(-6, 5), (-4, -10), (3, -10), (5, 5)]),
            line(2.0, &[(3, -4), (9, -7)]),
            dot(-4.0, 8.0, 2.4),
            dot(3.0, 8.0, 2.4),
        ],
        TroopIcon::Crown => vec![solid(&[(-7, 7), (-10, -6), (-4, -1), (0, -10), (4, -1), (10, -6), (7, 7)])],
        TroopIcon::Cross => {
            vec![solid(&[(-3, -9), (3, -9), (3, 9), (-3, 9)]), solid(&[(-9, -3), (9, -3), (9, 3), (-9, 3)])]
        }
        TroopIcon::Star => vec![solid(&[(0, -12), (3, -3), (12, 0), (3, 3), (0, 12), (-3, 3), (-12, 0), (-3, -3)])],
        TroopIcon::Skull => vec![
            line(3.0, &[(-4, 3), (-7, 0), (-7, -5), (-3, -8), (3, -8), (7, -5), (7, 0), (4, 3)]),
            line(3.4, &[(-4, -6), (4, -6)]),
            line(1.8, &[(0, -6), (0, 3)]),
            solid(&[(-4, 2), (4, 2), (4, 9), (-4, 9)]),
        ],
        TroopIcon::Wings => [-1, 1]
            .map(|side| {
                solid(&[(0, 8), (0, -1), (5 * side, -7), (12 * side, -6), (9 * side, -2), (7 * side, 2), (4 * side, 2)])
            })
            .into(),
        TroopIcon::Paw => {
            vec![
                dot(0.0, 4.0, 5.4),
                dot(-8.0, -1.5, 2.5),
                dot(-3.2, -6.5, 2.6),
                dot(3.2, -6.5, 2.6),
                dot(8.0, -1.5, 2.5),
            ]
        }
    }
}
