//! The page on which troops are painted on to a field.

use bevy::{prelude::*, window::WindowEvent};

use super::page::{ListPage, foot, paper, spawn_dimmed};
use crate::{
    client::{
        describe::describe_unit,
        render::{Portraits, paint_map, picture, size_of_map},
        state::{CatalogReplaced, ErrorNotice, FrameStep, GameData, Launch, Screen, usual_colour},
        widgets::{
            Caption, FAINT, INK, Look, OnPress, bound, bound_caption, button, caption, column, cycled, frame,
            last_change_of, legible, on_change, row, section, small_button, spread, stepped_setting,
        },
    },
    defs::{Catalog, Unit},
    files::Id,
    setup::{ARMY_NAMES, PaintedFlag, Painting},
};

const MAP: Vec2 = Vec2::new(760.0, 520.0);
const ON_A_PAGE: usize = 20;
/// Each one's name, and its radius in the map's pixels.
const BRUSHES: [(&str, f32); 4] = [("One Flag", 0.0), ("Small", 12.0), ("Large", 28.0), ("Huge", 60.0)];

#[derive(Resource)]
struct SandboxDraft {
    painting: Painting,
    army: usize,
    unit: Id<Unit>,
    /// Counts through [`BRUSHES`].
    brush: usize,
}

#[derive(Component)]
struct SandboxMap;

/// Where the cursor is, and the button that went down on the map.
#[derive(Default)]
struct Stroke {
    at: Vec2,
    button: Option<MouseButton>,
}

impl FromWorld for SandboxDraft {
    fn from_world(world: &mut World) -> Self {
        let catalog = &world.resource::<GameData>().catalog;
        let painting =
            Painting { field: catalog.battlefields.find("kingsmead").unwrap_or_default(), flags: Vec::new() };
        Self { painting, army: 0, unit: catalog.units.find("spearmen").unwrap_or_default(), brush: 1 }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SandboxDraft>()
        .add_observer(follow_catalog)
        .add_systems(OnEnter(Screen::Sandbox), spawn_screen);
    app.add_systems(Update, paint.in_set(FrameStep::Input));
}

fn sandbox(world: &World) -> &SandboxDraft {
    world.resource()
}

fn catalog(world: &World) -> &Catalog {
    &world.resource::<GameData>().catalog
}

/// What has been deleted is dropped.
fn follow_catalog(replaced: On<CatalogReplaced>, data: Res<GameData>, mut sandbox: ResMut<SandboxDraft>) {
    let unit = |id| data.catalog.units.find(replaced.old.units.text_id(id)).ok();
    sandbox.unit = unit(sandbox.unit).unwrap_or_default();
    let painting = &mut sandbox.painting;
    painting.field =
        data.catalog.battlefields.find(replaced.old.battlefields.text_id(painting.field)).unwrap_or_default();
    painting.flags =
        painting.flags.iter().filter_map(|flag| Some(PaintedFlag { unit: unit(flag.unit)?, ..*flag })).collect();
}

fn spawn_screen(mut commands: Commands) {
    paper(spawn_dimmed(&mut commands, Screen::Sandbox), "Sandbox", 1130.0, |page| {
        page.spawn(Node { column_gap: px(16), ..default() }).with_children(|columns| {
            columns.spawn(Node { width: px(322), flex_shrink: 0.0, ..column(7.0) }).with_children(tools);
            let map = Node { width: px(MAP.x), height: px(MAP.y), justify_content: JustifyContent::Center, ..row(0.0) };
            columns.spawn((map, section(|world| sandbox(world).painting.field, fill_map)));
        });
        foot(page, |foot| {
            foot.spawn(caption("Drag on the map to paint. Right-drag to rub out.", 15.0, FAINT));
            let ready = |look: Look| bound(move |world| look.only_if(sandbox(world).painting.has_enemies()));
            let play = (button("Command Red", Look::Plain, OnPress::new(|world| go(world, true))), ready(Look::Plain));
            let watch = (button("Go", Look::Primary, OnPress::new(|world| go(world, false))), ready(Look::Primary));
            foot.spawn((row(8.0), children![play, watch]));
        });
    });
}

fn tools(left: &mut ChildSpawnerCommands) {
    left.spawn(stepped_setting(
        "Field",
        |world| catalog(world).battlefields[sandbox(world).painting.field].name.clone(),
        |world, by| {
            let catalog = world.resource::<GameData>().catalog.clone();
            let painting = &mut world.resource_mut::<SandboxDraft>().into_inner().painting;
            let all: Vec<_> = catalog.battlefields.iter().map(|(id, _)| id).collect();
            painting.field = cycled(&all, painting.field, by);
            painting.flags.clear();
        },
    ));
    left.spawn(stepped_setting(
        "Army",
        |world| ARMY_NAMES[sandbox(world).army].into(),
        |world, by| {
            let mut sandbox = world.resource_mut::<SandboxDraft>();
            sandbox.army = cycled(&std::array::from_fn::<_, { ARMY_NAMES.len() }, _>(|army| army), sandbox.army, by);
        },
    ));
    left.spawn(stepped_setting(
        "Brush",
        |world| BRUSHES[sandbox(world).brush].0.into(),
        |world, by| {
            let mut sandbox = world.resource_mut::<SandboxDraft>();
            sandbox.brush = sandbox.brush.saturating_add_signed(by).min(BRUSHES.len() - 1);
        },
    ));
    left.spawn((column(4.0), section(|world| (ListPage::of(world), sandbox(world).army), fill_units)));
    let total = bound_caption(15.0, |world| {
        let SandboxDraft { painting, army, .. } = sandbox(world);
        let [own, all] = [Some(*army), None].map(|army| painting.soldiers(catalog(world), army));
        (format!("{}: {own} of {all} soldiers", ARMY_NAMES[*army]), legible(usual_colour(*army)))
    });
    let clear = OnPress::edit(|sandbox: &mut SandboxDraft| sandbox.painting.flags.clear());
    left.spawn((spread(8.0), children![total, small_button("Clear all", Look::Plain, clear)]));
}

fn fill_units(
    In(list): In<Entity>,
    (data, now, page): (Res<GameData>, Res<SandboxDraft>, Res<ListPage>),
    mut portraits: Portraits,
    mut commands: Commands,
) {
    let catalog = &*data.catalog;
    let units: Vec<_> = catalog.units.iter().collect();
    commands.entity(list).with_children(|list| {
        list.spawn(Node { flex_wrap: FlexWrap::Wrap, row_gap: px(2), ..row(2.0) }).with_children(|shelf| {
            for &(id, unit) in page.part_of(&units, ON_A_PAGE) {
                let node =
                    Node { width: px(78), align_items: AlignItems::Center, overflow: Overflow::clip(), ..column(0.0) };
                let portrait = ImageNode::new(portraits.of(catalog, unit, usual_colour(now.army)));
                shelf.spawn((
                    frame(node, Look::Plain, OnPress::edit(move |sandbox: &mut SandboxDraft| sandbox.unit = id)),
                    bound(move |world| Look::chosen_if(sandbox(world).unit == id)),
                    describe_unit(catalog, unit),
                    children![
                        (Caption, caption(unit.name.clone(), 11.0, INK)),
                        (portrait, Node { width: px(62), height: px(50), ..default() })
                    ],
                ));
            }
        });
        page.spawn_pager(list, units.len(), ON_A_PAGE);
    });
}

fn fill_map(In(parent): In<Entity>, world: &mut World) {
    let field = &catalog(world).battlefields[sandbox(world).painting.field];
    let size = size_of_map(field, MAP);
    let ground = paint_map(field, catalog(world));
    let node = Node { width: px(size.x), height: px(size.y), ..default() };
    let troops = on_change(last_change_of::<SandboxDraft>, move |world, entity, _| {
        let image = troops_picture(world, size.as_uvec2());
        let image = ImageNode::new(world.add_asset(image));
        world.entity_mut(entity).insert(image);
    });
    let ground = ImageNode::new(world.add_asset(ground));
    world.spawn((SandboxMap, Name::new("Map"), ground, node.clone(), ChildOf(parent), children![(troops, node)]));
}

fn troops_picture(world: &World, size: UVec2) -> Image {
    /// Metres across one Flag's mark.
    const MARK: f32 = 10.0;
    let painting = &sandbox(world).painting;
    let field = catalog(world).battlefields[painting.field].size;
    let side = (MARK * size.x as f32 / field.x).round().max(2.0) as u32;
    let mut texels = vec![[0; 4]; size.element_product() as usize];
    for flag in &painting.flags {
        let corner = ((flag.at / field + 0.5) * size.as_vec2() - side as f32 / 2.0).as_uvec2();
        // Each unit has its own shade of the army's colour.
        let colour =
            usual_colour(flag.army).lighter(0.03 * (flag.unit.index() * 3 % 5) as f32).to_srgba().to_u8_array();
        for offset in (0..side * side).map(|index| UVec2::new(index % side, index / side)) {
            let texel = (corner + offset).min(size - 1);
            texels[(texel.y * size.x + texel.x) as usize] = colour;
        }
    }
    picture(size, texels.into_iter())
}

/// It reads the window's events in order, so that a quick stroke in a slow frame is painted whole.
fn paint(
    mut events: MessageReader<WindowEvent>,
    data: Res<GameData>,
    window: Single<&Window>,
    map: Query<(&ComputedNode, &UiGlobalTransform), With<SandboxMap>>,
    mut sandbox: ResMut<SandboxDraft>,
    mut stroke: Local<Stroke>,
) {
    for event in events.read() {
        let before = stroke.at;
        let share_at = |at: Vec2| {
            map.single().ok().and_then(|(node, place)| node.normalize_point(*place, at * window.scale_factor()))
        };
        match event {
            WindowEvent::CursorMoved(moved) => stroke.at = moved.position,
            WindowEvent::MouseButtonInput(input) => {
                let is_on_map = share_at(stroke.at).is_some_and(|share| share.abs().max_element() <= 0.5);
                stroke.button = (input.state.is_pressed() && is_on_map).then_some(input.button);
            }
            _ => continue,
        }
        let (Some(button), Some(from), Some(to)) = (stroke.button, share_at(before), share_at(stroke.at)) else {
            continue;
        };
        let SandboxDraft { painting, army, unit, brush } = &mut *sandbox;
        let field = &data.catalog.battlefields[painting.field];
        let metres_in_a_pixel = field.size.x / size_of_map(field, MAP).x;
        let radius = BRUSHES[*brush].1 * metres_in_a_pixel;
        let step = (radius / 2.0).max(3.0 * metres_in_a_pixel);
        let dabs = (((to - from) * field.size).length() / step).ceil().max(1.0);
        for at in (1..=dabs as u32).map(|dab| from.lerp(to, dab as f32 / dabs) * field.size) {
            match button {
                MouseButton::Left => {
                    painting.paint(&data.catalog, PaintedFlag { army: *army, unit: *unit, at }, radius)
                }
                MouseButton::Right => painting.erase(at, radius.max(8.0)),
                _ => {}
            }
        }
    }
}

fn go(world: &mut World, is_played: bool) {
    let seed = world.resource::<Time<Real>>().elapsed().as_millis() as u64;
    let colours = |army| usual_colour(army).to_srgba().to_u8_array_no_alpha();
    match sandbox(world).painting.battle(catalog(world), colours, is_played, seed) {
        Ok(battle) => world.insert_resource(Launch::Battle(battle)),
        Err(error) => world.resource_mut::<ErrorNotice>().0 = Some(format!("That battle cannot be set up.\n{error}")),
    }
}
