//! Keeps parts of a screen up to date, so that a screen is built once.

use bevy::{
    ecs::{change_detection::Tick, entity::EntityHashSet},
    input_focus::{FocusCause, InputFocus, tab_navigation::TabIndex},
    prelude::*,
};

use super::theme::{caption, text};
use crate::client::state::{FrameStep, GameData};

/// Works out a value from the world, in every frame.
pub(in crate::client) trait Getter<T>: Fn(&World) -> T + Send + Sync + 'static {}

impl<T, F: Fn(&World) -> T + Send + Sync + 'static> Getter<T> for F {}

/// Updates its entity in every frame. It is `None` while it runs.
#[derive(Component)]
pub(in crate::client) struct DataBinding(Option<Box<dyn FnMut(&mut World, Entity) + Send + Sync>>);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, update_bindings.in_set(FrameStep::Draw));
}

/// Calls `apply` with the first value, and again whenever the value changes.
pub(in crate::client) fn on_change<T: PartialEq + Send + Sync + 'static>(
    value: impl Getter<T>,
    apply: impl Fn(&mut World, Entity, &T) + Send + Sync + 'static,
) -> DataBinding {
    let mut last = None;
    DataBinding(Some(Box::new(move |world, entity| {
        let now = value(world);
        if last.as_ref() != Some(&now) {
            apply(world, entity, last.insert(now));
        }
    })))
}

/// Keeps these components on its entity.
pub(in crate::client) fn bound<B: Bundle + PartialEq + Clone>(components: impl Getter<B>) -> DataBinding {
    on_change(components, |world, entity, components| _ = world.entity_mut(entity).insert(components.clone()))
}

/// One line of words, with their colour.
pub(in crate::client) fn bound_caption(size: f32, words: impl Getter<(String, Color)>) -> impl Bundle {
    (caption("", size, Color::NONE), bound_words(words))
}

/// Words that can wrap, with their colour.
pub(in crate::client) fn bound_text(size: f32, words: impl Getter<(String, Color)>) -> impl Bundle {
    (text("", size, Color::NONE), bound_words(words))
}

fn bound_words(words: impl Getter<(String, Color)>) -> DataBinding {
    bound(move |world| {
        let (words, colour) = words(world);
        (Text(words), TextColor(colour))
    })
}

/// For a part whose children come and go, such as a list. `fill` is a system that spawns them under the entity that it
/// is given. They are replaced when `key` or the game's data changes, and the focus stays in its place among them.
pub(in crate::client) fn section<K: PartialEq + Send + Sync + 'static, M>(
    key: impl Getter<K>,
    fill: impl IntoSystem<In<Entity>, (), M> + Copy + Send + Sync + 'static,
) -> DataBinding {
    let key = move |world: &World| (last_change_of::<GameData>(world), key(world));
    on_change(key, move |world, entity, _| {
        let focused = world.resource::<InputFocus>().get();
        let place = controls_in(world, entity).iter().position(|control| Some(*control) == focused);
        world.entity_mut(entity).despawn_children();
        world.run_system_cached_with(fill, entity).expect("a screen's resources outlive it");
        let controls = controls_in(world, entity);
        if let Some(control) = place.and_then(|place| controls.get(place).or(controls.last())) {
            world.resource_mut::<InputFocus>().set(*control, FocusCause::Navigated);
        }
    })
}

/// As the key of a [`section`] that shows all of a resource.
pub(in crate::client) fn last_change_of<R: Resource>(world: &World) -> Tick {
    world.resource_ref::<R>().last_changed()
}

/// In the order that Tab takes.
fn controls_in(world: &World, entity: Entity) -> Vec<Entity> {
    let own = world.get::<TabIndex>(entity).map(|_| entity);
    let children = world.get::<Children>(entity).into_iter().flatten();
    own.into_iter().chain(children.flat_map(|child| controls_in(world, *child))).collect()
}

/// A section can spawn more bindings, which run in the same frame.
fn update_bindings(world: &mut World, bound: &mut QueryState<Entity, With<DataBinding>>) {
    let mut done = EntityHashSet::new();
    loop {
        let waiting: Vec<_> = bound.iter(world).filter(|entity| done.insert(*entity)).collect();
        if waiting.is_empty() {
            return;
        }
        for entity in waiting {
            let taken = world.get_mut::<DataBinding>(entity).and_then(|mut binding| binding.0.take());
            let Some(mut update) = taken else { continue };
            update(world, entity);
            world.entity_mut(entity).insert(DataBinding(Some(update)));
        }
    }
}
