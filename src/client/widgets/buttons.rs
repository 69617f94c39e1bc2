//! Buttons, and what is built from them.

use std::sync::Arc;

use bevy::prelude::*;

use super::theme::{ACCENT, DIM, FAINT, INK, RAISED, TROUGH, caption, row, spread};

const BRONZE: Color = Color::srgb(0.42, 0.32, 0.1);

/// What a click does.
#[derive(Component, Clone)]
#[require(Button)]
pub(in crate::client) struct OnPress(pub Arc<dyn Fn(&mut World) + Send + Sync>);

impl OnPress {
    pub fn new(press: impl Fn(&mut World) + Send + Sync + 'static) -> Self {
        Self(Arc::new(press))
    }

    /// For a click that changes one resource.
    pub fn edit<R: Resource<Mutability = bevy::ecs::component::Mutable>>(
        edit: impl Fn(&mut R) + Send + Sync + 'static,
    ) -> Self {
        Self::new(move |world| edit(&mut world.resource_mut::<R>()))
    }
}

#[derive(Component, Clone, Copy, PartialEq)]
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
#[require(Interaction)]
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
}

/// A button with nothing in it. `node` gives its size and padding.
pub(in crate::client) fn frame(node: Node, look: Look, press: OnPress) -> impl Bundle {
    let node = Node { border: px(1).all(), border_radius: BorderRadius::all(px(4)), ..node };
    (node, look, press, BackgroundColor(TROUGH))
}

fn sized(words: String, size: f32, padding: Vec2, look: Look, press: OnPress) -> impl Bundle {
    let padding = UiRect::axes(px(padding.x), px(padding.y));
    let node = Node {
        padding,
        justify_content: JustifyContent::Center,
        overflow: Overflow::clip(),
        flex_shrink: 0.0,
        ..row(0.0)
    };
    (frame(node, look, press), children![(Caption, caption(words, size, INK))])
}

pub(in crate::client) fn button(words: &str, look: Look, press: OnPress) -> impl Bundle + use<> {
    sized(words.into(), 17.0, Vec2::new(18.0, 7.0), look, press)
}

pub(in crate::client) fn small_button(words: &str, look: Look, press: OnPress) -> impl Bundle + use<> {
    sized(words.into(), 14.0, Vec2::new(8.0, 2.0), look, press)
}

/// A label at the left, and something to change at the right.
pub(in crate::client) fn setting<B: Bundle>(label: &str, control: B) -> impl Bundle + use<B> {
    (spread(8.0), children![caption(label.to_owned(), 15.0, FAINT), control])
}

/// A value between two arrows. `step` is given −1 or 1.
pub(in crate::client) fn stepper<F: Fn(&mut World, isize) + Clone + Send + Sync + 'static>(
    value: &str,
    step: F,
) -> impl Bundle + use<F> {
    let arrow = |words, by| {
        let step = step.clone();
        small_button(words, Look::Plain, OnPress::new(move |world| step(world, by)))
    };
    let window =
        Node { width: px(136), justify_content: JustifyContent::Center, overflow: Overflow::clip(), ..default() };
    (row(2.0), children![arrow("<", -1), (window, children![caption(value.to_owned(), 15.0, INK)]), arrow(">", 1)])
}

/// The choice so many after this one, going round at the ends.
pub(in crate::client) fn cycled<T: Copy + PartialEq>(choices: &[T], now: T, by: isize) -> T {
    let index = choices.iter().position(|choice| *choice == now).unwrap_or(0);
    choices[(index as isize + by).rem_euclid(choices.len() as isize) as usize]
}

/// Turns the pages of a long list, and is nothing for a short one.
pub(in crate::client) fn pager<R: Resource<Mutability = bevy::ecs::component::Mutable>>(
    parent: &mut ChildSpawnerCommands,
    (page, pages): (usize, usize),
    place: fn(&mut R) -> &mut usize,
) {
    if pages > 1 {
        parent.spawn(stepper(&format!("Page {} of {pages}", page + 1), move |world, by| {
            *place(&mut world.resource_mut::<R>()) = (page as isize + by).rem_euclid(pages as isize) as usize;
        }));
    }
}

fn colour_buttons(
    mut buttons: Query<
        (&Interaction, &Look, &mut BackgroundColor, &mut BorderColor, &Children),
        Or<(Changed<Interaction>, Changed<Look>)>,
    >,
    mut captions: Query<&mut TextColor, With<Caption>>,
) {
    for (interaction, look, mut background, mut border, children) in &mut buttons {
        let is_lit = *interaction != Interaction::None;
        let (fill, edge, ink) = match look {
            Look::Plain => (if is_lit { RAISED } else { TROUGH }, RAISED, INK),
            Look::Primary => (if is_lit { BRONZE.lighter(0.04) } else { BRONZE }, ACCENT, INK),
            Look::Chosen => (RAISED, ACCENT, ACCENT),
            Look::Disabled => (TROUGH.darker(0.015), TROUGH, DIM),
        };
        (background.0, *border) = (fill, BorderColor::all(edge));
        let mut own = captions.iter_many_mut(children);
        while let Some(mut colour) = own.fetch_next() {
            colour.0 = ink;
        }
    }
}
