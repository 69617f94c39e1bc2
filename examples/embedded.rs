//! A Bevy app of its own that has Flagfall fight a battle, and draws each soldier as a capsule.
//!
//! `cargo run --example embedded`. Space sends the first army in, and H halts it.

use std::sync::Arc;

use bevy::prelude::*;
use flagfall::{
    AiPlugin, Animator, AnimatorState, Battle, BattleEvent, BattlePlugin, BattleView, Body, Catalog, Command,
    CommandQueue, CrowdPlugin, DataFiles, Order, SubUnit,
};

#[derive(Resource)]
struct Looks {
    soldier: Handle<Mesh>,
    /// For the first army, and for the rest.
    armies: [Handle<StandardMaterial>; 2],
}

fn main() -> Result {
    let catalog = Arc::new(Catalog::load(&DataFiles::shipped())?);
    let mut app = App::new();
    app.add_plugins((DefaultPlugins, BattlePlugin, CrowdPlugin, AiPlugin));
    Battle::new(catalog, "pitched_battle", 0)?.begin(app.world_mut());
    app.add_systems(Startup, set_the_scene);
    app.add_systems(Update, (dress_soldiers, move_soldiers, give_orders, announce_losses)).run();
    Ok(())
}

fn set_the_scene(
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut commands: Commands,
) {
    let ground = meshes.add(Plane3d::new(Vec3::Y, Vec2::splat(400.0)));
    commands.spawn((Mesh3d(ground), MeshMaterial3d(materials.add(Color::srgb(0.35, 0.5, 0.25)))));
    commands.spawn((DirectionalLight::default(), Transform::from_xyz(1.0, 2.0, 1.0).looking_at(Vec3::ZERO, Vec3::Y)));
    commands.spawn((Camera3d::default(), Transform::from_xyz(0.0, 130.0, 150.0).looking_at(Vec3::ZERO, Vec3::Y)));
    commands.insert_resource(Looks {
        soldier: meshes.add(Capsule3d::new(0.45, 1.0).mesh().longitudes(6).latitudes(4)),
        armies: [Color::srgb(0.9, 0.2, 0.2), Color::srgb(0.2, 0.4, 0.9)].map(|colour| materials.add(colour)),
    });
}

fn dress_soldiers(
    soldiers: Query<(Entity, &SubUnit), Without<Mesh3d>>,
    view: Res<BattleView>,
    looks: Res<Looks>,
    mut commands: Commands,
) {
    for (entity, soldier) in &soldiers {
        let army = view.flags().iter().find(|flag| flag.id() == soldier.flag()).map(|flag| flag.army());
        let material = looks.armies[usize::from(army != Some(view.flags()[0].army()))].clone();
        commands.entity(entity).insert((Mesh3d(looks.soldier.clone()), MeshMaterial3d(material)));
    }
}

fn move_soldiers(mut soldiers: Query<(&Body, &Animator, &mut Transform)>) {
    for (body, animator, mut transform) in &mut soldiers {
        let fallen = if animator.state() == AnimatorState::Die { animator.phase() } else { 0.0 };
        transform.translation = Vec3::new(body.at().x, 0.95 - 0.7 * fallen, body.at().y);
        transform.rotation = Quat::from_rotation_x(fallen * std::f32::consts::FRAC_PI_2);
    }
}

/// The scenario gives the first army to a player, so the AI leaves it alone.
fn give_orders(keys: Res<ButtonInput<KeyCode>>, view: Res<BattleView>, mut queue: ResMut<CommandQueue>) {
    let army = view.flags()[0].army();
    for flag in view.flags().iter().filter(|flag| flag.army() == army) {
        let enemies = view.seen_by(army).filter(|other| other.army() != army);
        match enemies.min_by_key(|enemy| enemy.at().distance(flag.at()) as u32) {
            _ if keys.just_pressed(KeyCode::KeyH) => queue.send(Command::Halt { flag: flag.id() }),
            Some(enemy) if keys.just_pressed(KeyCode::Space) => {
                queue.send(Command::Order { flag: flag.id(), order: Order::Attack { target: enemy.id() } });
            }
            _ => {}
        }
    }
}

fn announce_losses(mut events: MessageReader<BattleEvent>, view: Res<BattleView>) {
    for event in events.read() {
        if let BattleEvent::Destroyed { flag, .. } = event {
            info!("{flag:?} is destroyed after {} s", view.seconds());
        }
    }
}
