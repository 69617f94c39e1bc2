//! Buttons, and what is built from them.

use std::sync::Arc;

use bevy::{
    ecs::component::Mutable,
    input_focus::tab_navigation::TabIndex,
    picking::hover::Hovered,
    prelude::*,
    ui::{Pressed, auto_directional_navigation::AutoDirectionalNavigation},
    ui_widgets::{Activate, ActivateOnPress, Button},
};

use super::{
    bindings::{Getter, bound, bound_caption},
    theme::{ACCENT, BRONZE, DIM, FAINT, INK, RAISED, TROUGH, caption, row, spread},
};
use crate::client::state::{FrameStep, Screen};

/// What a button does when it is clicked, or has the focus and gets Enter or Space.
#[derive(Component, Clone)]
#[require(Button, ActivateOnPress, Hovered, Pickable, TabIndex, AutoDirectionalNavigation)]
pub(in crate::client) struct OnPress(Arc<dyn Fn(&mut World) + Send + Sync>);

/// Some button has been pressed.
#[derive(Event)]
pub(in crate::client) struct ButtonPressed;

/// The menus' buttons that have been activated in this frame.
#[derive(Resource, Default)]
struct Activated(Vec<Entity>);

impl OnPress {
    pub fn new(press: impl Fn(&mut World) + Send + Sync + 'static) -> Self {
        Self(Arc::new(press))
    }

    /// For a click that changes one resource.
    pub fn edit<R: Resource<Mutability = Mutable>>(edit: impl Fn(&mut R) + Send + Sync + 'static) -> Self {
        Self::new(move |world| edit(&mut world.resource_mut::<R>()))
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(in crate::client) enum Look {
    Plain,
    /// What the player most likely wants next.
    Primary,
    Chosen,
    /// It does not answer a click.
    Disabled,
}

impl Look {
    pub fn chosen_if(is_chosen: bool) -> Self {
        if is_chosen { Self::Chosen } else { Self::Plain }
    }

    pub fn only_if(self, is_enabled: bool) -> Self {
        if is_enabled { self } else { Self::Disabled }
    }
}

/// What a tooltip says.
#[derive(Component, Clone, Default, PartialEq)]
#[require(Hovered, Pickable)]
pub(in crate::client) struct Tooltip {
    pub title: String,
    pub body: String,
}

impl Tooltip {
    pub fn new(title: impl Into<String>, body: impl Into<String>) -> Self {
        Self { title: title.into(), body: body.into() }
    }
}

/// Text that takes its colour from its button.
#[derive(Component)]
pub(in crate::client) struct Caption;

pub(super) fn plugin(app: &mut App) {
    // After every page has been built, so that no button is drawn before it has its colours.
    app.add_systems(PostUpdate, colour_buttons);
    app.init_resource::<Activated>().add_observer(note_activation);
    // After the input, so that the key or click that leaves a menu is not also heard by the battle.
    app.add_systems(Update, press_activated.after(FrameStep::Input).before(FrameStep::Camera));
}

/// In a battle, `input/events.rs` presses the buttons instead: Bevy picks once a frame, and would lose the order of clicks.
fn note_activation(
    activate: On<Activate>,
    screen: Res<State<Screen>>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut activated: ResMut<Activated>,
    mut commands: Commands,
) {
    // Bevy misses a release that comes in the frame in which the pointer arrives, and then ignores the next press.
    commands.entity(activate.entity).try_remove::<Pressed>();
    if *screen != Screen::Battle && !mouse.any_just_pressed([MouseButton::Right, MouseButton::Middle]) {
        activated.0.push(activate.entity);
    }
}

fn press_activated(world: &mut World) {
    for button in std::mem::take(&mut world.resource_mut::<Activated>().0) {
        press_button(world, button);
    }
}

/// Does nothing if the button is disabled or gone.
pub(in crate::client) fn press_button(world: &mut World, button: Entity) {
    if world.get(button) != Some(&Look::Disabled)
        && let Some(OnPress(press)) = world.get(button).cloned()
    {
        press(world);
        world.trigger(ButtonPressed);
    }
}

/// A button with nothing in it. `node` gives its size and padding.
pub(in crate::client) fn frame(node: Node, look: Look, press: OnPress) -> impl Bundle {
    let node = Node { border: px(1).all(), border_radius: BorderRadius::all(px(4)), ..node };
    (node, look, press, BackgroundColor(TROUGH))
}

fn padded(x: f32, y: f32) -> Node {
    Node {
        padding: UiRect::axes(px(x), px(y)),
        justify_content: JustifyContent::Center,
        overflow: Overflow::clip(),
        flex_shrink: 0.0,
        ..row(0.0)
    }
}

pub(in crate::client) fn button(words: &str, look: Look, press: OnPress) -> impl Bundle + use<> {
    (frame(padded(18.0, 7.0), look, press), children![(Caption, caption(words.to_owned(), 17.0, INK))])
}

pub(in crate::client) fn small_button(words: &str, look: Look, press: OnPress) -> impl Bundle + use<> {
    (frame(padded(8.0, 2.0), look, press), children![(Caption, caption(words.to_owned(), 14.0, INK))])
}

/// A small button whose words and look change.
pub(in crate::client) fn bound_button(
    words: impl Getter<String>,
    look: impl Getter<Look>,
    press: OnPress,
) -> impl Bundle {
    let words = (Caption, caption("", 14.0, INK), bound(move |world| Text(words(world))));
    (frame(padded(8.0, 2.0), Look::Plain, press), bound(look), children![words])
}

/// A label at the left, and something to change at the right.
pub(in crate::client) fn setting<B: Bundle>(label: &str, control: B) -> impl Bundle + use<B> {
    (spread(8.0), children![caption(label.to_owned(), 15.0, FAINT), control])
}

/// A value between two arrows, which are named "`name` down" and "`name` up". `step` is given −1 or 1.
fn stepper(
    name: &'static str,
    value: impl Getter<String>,
    step: impl Fn(&mut World, isize) + Clone + Send + Sync + 'static,
) -> impl Bundle {
    let arrow = |words, way, by| {
        let step = step.clone();
        let press = OnPress::new(move |world| step(world, by));
        (Name::new(format!("{name} {way}")), small_button(words, Look::Plain, press))
    };
    let window =
        Node { width: px(136), justify_content: JustifyContent::Center, overflow: Overflow::clip(), ..default() };
    let value = bound_caption(15.0, move |world| (value(world), INK));
    (row(2.0), children![arrow("<", "down", -1), (window, children![value]), arrow(">", "up", 1)])
}

/// A label, and a value between two arrows. `step` is given −1 or 1.
pub(in crate::client) fn stepped_setting(
    label: &'static str,
    value: impl Getter<String>,
    step: impl Fn(&mut World, isize) + Clone + Send + Sync + 'static,
) -> impl Bundle {
    setting(label, stepper(label, value, step))
}

/// The choice so many after this one, going round at the ends.
pub(in crate::client) fn cycled<T: Copy + PartialEq>(choices: &[T], now: T, by: isize) -> T {
    let index = choices.iter().position(|choice| *choice == now).unwrap_or(0);
    choices[(index as isize + by).rem_euclid(choices.len() as isize) as usize]
}

/// Turns the pages of a long list, and is nothing for a short one.
pub(in crate::client) fn pager<R: Resource<Mutability = Mutable>>(
    parent: &mut ChildSpawnerCommands,
    (page, pages): (usize, usize),
    place: fn(&mut R) -> &mut usize,
) {
    if pages > 1 {
        parent.spawn(stepper(
            "Page",
            move |_| format!("Page {} of {pages}", page + 1),
            move |world, by| {
                *place(&mut world.resource_mut::<R>()) = (page as isize + by).rem_euclid(pages as isize) as usize;
            },
        ));
    }
}

fn colour_buttons(
    mut buttons: Query<
        (&Hovered, &Look, &mut BackgroundColor, &mut BorderColor, &Children),
        Or<(Changed<Hovered>, Changed<Look>)>,
    >,
    mut captions: Query<&mut TextColor, With<Caption>>,
) {
    for (hovered, look, mut background, mut border, children) in &mut buttons {
        let is_lit = hovered.get();
        let (fill, edge, ink) = match look {
            Look::Plain => (if is_lit { RAISED } else { TROUGH }, RAISED, INK),
            Look::Primary => (if is_lit { BRONZE.lighter(0.04) } else { BRONZE }, ACCENT, INK),
            Look::Chosen => (RAISED, ACCENT, ACCENT),
            Look::Disabled => (TROUGH.darker(0.015), TROUGH, DIM),
        };
        background.0 = fill;
        *border = BorderColor::all(edge);
        let mut own = captions.iter_many_mut(children);
        while let Some(mut colour) = own.fetch_next() {
            colour.0 = ink;
        }
    }
}
