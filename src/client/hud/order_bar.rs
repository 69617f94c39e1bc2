//! A button for each deed, and a drawer of stances or formations over them.

use bevy::prelude::*;

use super::Dock;
use crate::{
    battle::Battle,
    client::{
        deeds::{Aiming, DEEDS, Deed, Selected},
        input::Groups,
        settings::{Bindings, Control},
        theme::{ACCENT, INK, PAPER, Panel, caption, rewrite, row, show},
        widgets::{Caption, Look, OnPress, Tip, frame},
    },
};

/// The deed whose choices are laid out.
#[derive(Resource, Default)]
pub(super) struct Drawer(Option<Deed>);

#[derive(Component)]
pub(super) struct Shelf {
    is_drawer: bool,
}

#[derive(Component)]
pub(super) struct Shortcut(Option<Control>);

pub(super) fn spawn(battle: Res<Battle>, dock: Single<Entity, With<Dock>>, mut commands: Commands) {
    commands.insert_resource(Drawer::default());
    let stances = battle.catalog.stances.iter().map(|(id, _)| Deed::Stance(Some(id)));
    let choices = stances.chain(battle.catalog.formations.iter().map(|(id, _)| Deed::Formation(Some(id))));
    let shelves: [(bool, Vec<_>); 2] = [
        (true, choices.map(|deed| (deed, None)).collect()),
        (false, DEEDS.map(|(deed, key)| (deed, Some(key))).to_vec()),
    ];
    for (is_drawer, deeds) in shelves {
        let node = Node {
            flex_wrap: FlexWrap::Wrap,
            justify_content: JustifyContent::Center,
            row_gap: px(3),
            padding: px(4).all(),
            border_radius: BorderRadius::all(px(6)),
            display: Display::None,
            ..row(3.0)
        };
        let buttons = Children::spawn(SpawnIter(deeds.into_iter().map(button)));
        commands.spawn((Shelf { is_drawer }, Panel, node, BackgroundColor(PAPER), ChildOf(*dock), buttons));
    }
}

fn button((deed, key): (Deed, Option<Control>)) -> impl Bundle {
    let press = OnPress::new(move |world| {
        let mut drawer = world.resource_mut::<Drawer>();
        let has_choices = matches!(deed, Deed::Stance(None) | Deed::Formation(None));
        drawer.0 = (has_choices && drawer.0 != Some(deed)).then_some(deed);
        if !has_choices {
            world.trigger(deed);
        }
    });
    let node = Node { padding: UiRect::axes(px(7), px(4)), ..row(if key.is_some() { 5.0 } else { 0.0 }) };
    let words = children![(Caption, caption("", 14.0, INK)), caption("", 12.0, ACCENT)];
    (deed, Shortcut(key), Tip::default(), frame(node, Look::Plain, press), words)
}

pub(super) fn fill(
    selected: Selected,
    (aiming, groups, bindings): (Res<Aiming>, Res<Groups>, Bindings),
    mut shelves: Query<(&Shelf, &mut Node), Without<Deed>>,
    mut buttons: Query<(&Deed, &Shortcut, &mut Node, &mut Look, &mut Tip, &Children)>,
    mut texts: Query<&mut Text>,
    drawer: Option<ResMut<Drawer>>,
) {
    let (troop, Some(mut drawer)) = (selected.troop(), drawer) else { return };
    drawer.0 = drawer.0.filter(|_| !troop.flags.is_empty());
    for (shelf, mut node) in &mut shelves {
        show(&mut node, !troop.flags.is_empty() && (!shelf.is_drawer || drawer.0.is_some()));
    }
    for (&deed, key, mut node, mut look, mut tip, children) in &mut buttons {
        let is_out = match deed {
            Deed::Stance(Some(_)) => drawer.0 == Some(Deed::Stance(None)),
            Deed::Formation(Some(_)) => drawer.0 == Some(Deed::Formation(None)),
            _ => true,
        };
        let offer = troop.offer(deed, *aiming, &groups).filter(|_| is_out);
        show(&mut node, offer.is_some());
        if let (Some(offer), Ok([mut words, mut shortcut])) = (offer, texts.get_many_mut([children[0], children[1]])) {
            rewrite(&mut words, &offer.caption);
            rewrite(&mut shortcut, &key.0.map(|key| bindings.key_name(key)).unwrap_or_default());
            look.set_if_neq(Look::chosen_if(offer.is_on || drawer.0 == Some(deed)).only_if(offer.is_possible));
            tip.set_if_neq(Tip::new(offer.caption, offer.help));
        }
    }
}
