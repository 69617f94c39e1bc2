//! A Bevy app of its own that has Flagfall fight a battle, and draws it from above with the public API alone.
//!
//! `cargo run --example embedded`. Space sends the player's army in, and H halts it.

use std::{f32::consts::TAU, sync::Arc};

use bevy::{camera::ScalingMode, prelude::*};
use flagfall::{
    AiPlugin, Animator, AnimatorState, ArmyId, Battle, BattleEvent, BattlePlugin, BattleView, Body, Catalog, Command,
    CommandQueue, CrowdPlugin, DataFiles, FlagId, Issuer, MoraleState, Order, SubUnit,
};

const ARMY_COLOURS: [Color; 2] = [Color::srgb(0.95, 0.3, 0.25), Color::srgb(0.3, 0.55, 1.0)];

/// A child of its soldier.
#[derive(Component)]
struct Weapon;

#[derive(Component)]
struct FlagLabel(FlagId);

fn main() -> Result {
    let catalog = Arc::new(Catalog::load(&DataFiles::shipped())?);
    let mut app = App::new();
    app.add_plugins((DefaultPlugins, BattlePlugin, CrowdPlugin, AiPlugin));
    Battle::new(catalog, "pitched_battle", 0)?.begin(app.world_mut());
    app.insert_resource(ClearColor(Color::srgb(0.16, 0.24, 0.14)));
    app.add_systems(Startup, spawn_camera_and_labels);
    app.add_systems(Update, (add_sprites, move_soldiers, swing_weapons).chain());
    app.add_systems(Update, (follow_the_armies, update_labels, give_orders, announce_losses)).run();
    Ok(())
}

/// The field's z runs down the screen.
fn on_screen(field: Vec2) -> Vec2 {
    Vec2::new(field.x, -field.y)
}

fn colour_of(army: ArmyId) -> Color {
    ARMY_COLOURS[army.index() % ARMY_COLOURS.len()]
}

fn spawn_camera_and_labels(view: Res<BattleView>, mut commands: Commands) {
    commands.spawn(Camera2d);
    for flag in view.flags() {
        commands.spawn((FlagLabel(flag.id()), Text2d::default(), Transform::from_scale(Vec3::splat(0.09))));
    }
}

fn add_sprites(soldiers: Query<(Entity, &SubUnit), Without<Sprite>>, view: Res<BattleView>, mut commands: Commands) {
    for (entity, soldier) in &soldiers {
        let Some(flag) = view.get(soldier.flag()) else { continue };
        let weapon = (Weapon, Sprite::from_color(Color::WHITE, Vec2::new(1.1, 0.14)));
        commands
            .entity(entity)
            .insert(Sprite::from_color(colour_of(flag.army()), Vec2::new(0.5, 0.9)))
            .with_child(weapon);
    }
}

fn move_soldiers(mut soldiers: Query<(&Body, &Animator, &mut Transform, &mut Sprite)>, time: Res<Time<Fixed>>) {
    for (body, animator, mut transform, mut sprite) in &mut soldiers {
        let is_fallen = animator.state() == AnimatorState::Die;
        let at = on_screen(body.at_between_ticks(time.overstep_fraction()));
        transform.translation = at.extend(if is_fallen { 0.0 } else { 1.0 });
        transform.rotation = Quat::from_rotation_z(on_screen(body.heading()).to_angle());
        sprite.color.set_alpha(if is_fallen { 1.0 - 0.8 * animator.phase() } else { 1.0 });
    }
}

fn swing_weapons(
    mut weapons: Query<(&ChildOf, &mut Transform, &mut Visibility), With<Weapon>>,
    soldiers: Query<&Animator>,
) {
    for (soldier, mut transform, mut visibility) in &mut weapons {
        let Ok(animator) = soldiers.get(soldier.parent()) else { continue };
        let reach = match animator.state() {
            AnimatorState::Attack | AnimatorState::Shoot => 0.5,
            AnimatorState::Move | AnimatorState::Run => 0.1,
            _ => 0.0,
        };
        transform.translation = Vec3::new(0.5 + reach * (animator.phase() * TAU).sin(), -0.3, 0.1);
        *visibility = if animator.state() == AnimatorState::Die { Visibility::Hidden } else { Visibility::Inherited };
    }
}

fn follow_the_armies(view: Res<BattleView>, camera: Single<(&mut Transform, &mut Projection), With<Camera2d>>) {
    let standing = view.flags().iter().filter(|flag| flag.living() > 0 && flag.morale_state() != MoraleState::Routing);
    let bounds = standing.fold(Rect::EMPTY, |bounds, flag| bounds.union_point(on_screen(flag.at()))).inflate(15.0);
    let (mut transform, mut projection) = camera.into_inner();
    if let Projection::Orthographic(projection) = &mut *projection
        && !bounds.is_empty()
    {
        transform.translation = bounds.center().extend(0.0);
        projection.scaling_mode = ScalingMode::AutoMin { min_width: bounds.width(), min_height: bounds.height() };
    }
}

fn update_labels(
    mut labels: Query<(&FlagLabel, &mut Text2d, &mut Transform)>,
    battle: Res<Battle>,
    view: Res<BattleView>,
) {
    for (label, mut text, mut transform) in &mut labels {
        let Some(flag) = view.get(label.0) else { continue };
        let behind = flag.at() - flag.facing() * (flag.half_size().x + 8.0);
        transform.translation = on_screen(behind).extend(2.0);
        let name = battle.unit_name(flag.unit());
        text.0 = match flag.morale_state() {
            _ if flag.living() == 0 => String::new(),
            MoraleState::Routing => format!("{name}\nrouting"),
            _ => format!("{name}\nmorale {:.0}", flag.morale()),
        };
    }
}

/// The scenario gives the first army to a player, so the AI leaves it alone.
fn give_orders(keys: Res<ButtonInput<KeyCode>>, view: Res<BattleView>, mut queue: ResMut<CommandQueue>) {
    let army = view.flags()[0].army();
    for flag in view.flags().iter().filter(|flag| flag.army() == army) {
        let enemies = view.seen_by(army).filter(|other| other.army() != army);
        let command = match enemies.min_by_key(|enemy| enemy.at().distance(flag.at()) as u32) {
            _ if keys.just_pressed(KeyCode::KeyH) => Command::Halt { flag: flag.id() },
            Some(enemy) if keys.just_pressed(KeyCode::Space) => {
                Command::Order { flag: flag.id(), order: Order::Attack { target: enemy.id() } }
            }
            _ => continue,
        };
        queue.send_as(Issuer::Player, command);
    }
}

fn announce_losses(mut events: MessageReader<BattleEvent>, battle: Res<Battle>, view: Res<BattleView>) {
    for event in events.read() {
        if let BattleEvent::Destroyed { flag, .. } = event
            && let Some(flag) = view.get(*flag)
        {
            info!("{} destroyed after {} s", battle.unit_name(flag.unit()), view.seconds());
        }
    }
}
